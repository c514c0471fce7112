import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Random;

/**
 * Allocates at an even rate, keeps some objects to every age, and prints the MiB a second that the JVM counted.
 * Usage: Allocate MIB_PER_SECOND LIVE_MIB MILLISECONDS
 */
public class Allocate {
  static final int OBJECT_BYTES = 256;
  static final int HEADER_BYTES = 16;
  static volatile Object garbage;

  public static void main(String[] args) throws InterruptedException {
    long objectsPerSecond = (Long.parseLong(args[0]) << 20) / OBJECT_BYTES;
    Object[] live = new Object[(Integer.parseInt(args[1]) << 20) / OBJECT_BYTES];
    Random random = new Random(1);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes(), start = System.nanoTime(), made = 0;
    for (long ms; (ms = (System.nanoTime() - start) / 1_000_000) < Long.parseLong(args[2]); Thread.sleep(1)) {
      for (; made < ms * objectsPerSecond / 1000; made++) {
        garbage = new byte[OBJECT_BYTES - HEADER_BYTES];
        if (made % 8 == 0) live[random.nextInt(live.length)] = garbage;
      }
    }
    double mebibytes = (threads.getCurrentThreadAllocatedBytes() - before) / 1048576.0;
    System.out.println(mebibytes / ((System.nanoTime() - start) / 1e9));
  }
}
