import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.StampedLock;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;

/** Makes a large recording quickly: `Record service|sampled|profile|locks|regions BYTES FILE`. */
public class Record {
    static final int BURST = 20_000;
    static volatile Object garbage;
    static int restMs;

    public static void main(String[] args) throws Exception {
        Recording recording = new Recording(Configuration.getConfiguration("profile"));
        if (args[0].equals("service")) {
            Service.start(Record::repeat);
        } else if (args[0].equals("sampled")) {
            // So often that a minute has as many samples as an hour would.
            recording.enable("jdk.ObjectAllocationSample").withStackTrace().with("throttle", "20000/s");
            recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(1));
            Service.start(Record::repeat);
        } else if (args[0].equals("profile")) {
            recording.enable("jdk.ObjectAllocationInNewTLAB").withStackTrace();
            recording.enable("jdk.ObjectAllocationOutsideTLAB").withStackTrace();
            recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(1));
            repeat(() -> garbage = new byte[2048]);
        } else if (args[0].equals("locks")) {
            recording.enable("jdk.ThreadPark").withThreshold(Duration.ZERO).withStackTrace();
            restMs = 250;
            StampedLock lock = new StampedLock();
            // A park that returns at once is recorded like any wait for the lock.
            for (int i = 0; i < 4; i++) repeat(() -> {
                LockSupport.unpark(Thread.currentThread());
                LockSupport.park(lock);
            });
        } else {
            recording.enable("jdk.G1HeapRegionTypeChange");
            recording.enable("jdk.G1HeapRegionInformation").withPeriod(Duration.ofMillis(1));
            repeat(() -> garbage = new byte[2048]);
        }
        recording.start();
        while (recording.getSize() < Long.parseLong(args[1])) Thread.sleep(20);
        recording.stop();
        recording.dump(Path.of(args[2]));
        System.exit(0);
    }

    static void repeat(Runnable work) {
        Thread thread = new Thread(() -> {
            while (true) {
                for (int i = 0; i < BURST; i++) left(ThreadLocalRandom.current().nextInt(1, 256), work);
                rest();
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    /** Under an unbroken flood the recorder may never catch up, and then never ends its chunk. */
    static void rest() {
        try {
            Thread.sleep(restMs);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Each path is another stack. */
    static void left(int path, Runnable work) {
        if (path == 1) work.run();
        else if (path % 2 == 0) left(path / 2, work);
        else right(path / 2, work);
    }

    static void right(int path, Runnable work) {
        left(path, work);
    }
}
