import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/**
 * A busy service in small: workers that compute, allocate and share a lock, beside a pool that mostly waits.
 * It answers each line of input with "REQUESTS NANOSECONDS" so far, and exits when the input ends.
 * The property workers defaults to one a core, so that whatever else runs takes its time from them.
 */
public class Throughput {
  static final int WORKERS = Integer.getInteger("workers", Runtime.getRuntime().availableProcessors());
  static final int POOL_THREADS = 8;
  static final long POOL_WAIT_NANOS = 10_000_000;
  static final int CACHE_ENTRIES = 2_000;
  static final Map<Integer, long[]> cache = new HashMap<>();
  static final LongAdder requests = new LongAdder();

  static void serve(long seed) {
    for (;;) {
      long[] response = new long[128];
      for (int round = 0; round < 16; round++) {
        for (int i = 0; i < response.length; i++) response[i] += seed = seed * 6364136223846793005L + (seed >>> 29) + 1;
      }
      synchronized (cache) {
        cache.put((int) ((seed >>> 33) % CACHE_ENTRIES), response);
      }
      requests.increment();
    }
  }

  static void startDaemon(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    thread.start();
  }

  public static void main(String[] args) throws java.io.IOException {
    for (int i = 0; i < WORKERS; i++) startDaemon(() -> serve(System.nanoTime()));
    for (int i = 0; i < POOL_THREADS; i++) {
      startDaemon(() -> {
        for (;;) LockSupport.parkNanos(POOL_WAIT_NANOS);
      });
    }
    for (int read; (read = System.in.read()) >= 0; ) {
      if (read == '\n') System.out.println(requests.sum() + " " + System.nanoTime());
    }
  }
}
