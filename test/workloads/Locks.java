import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A service with known contention: `java Locks [SECONDS]`. The monitor of PriceCache is the hottest
 * lock, with waits of about 2-10 ms. Ledger's ReentrantLock comes second. The pool is only idle.
 */
public class Locks {
    static volatile boolean running = true;
    static volatile Object garbage;

    static class PriceCache {
        synchronized void lookup() {
            sleep(3);
        }
    }

    static class Ledger {
        private final ReentrantLock lock = new ReentrantLock();

        void post() {
            lock.lock();
            try {
                sleep(4);
            } finally {
                lock.unlock();
            }
        }
    }

    public static void main(String[] args) throws Exception {
        double seconds = args.length > 0 ? Double.parseDouble(args[0]) : 5;
        PriceCache prices = new PriceCache();
        Ledger ledger = new Ledger();
        for (int i = 0; i < 3; i++) repeat("pricing-" + i, 1, prices::lookup);
        for (int i = 0; i < 2; i++) repeat("ledger-" + i, 1, ledger::post);
        repeat("allocator", 2, () -> {
            for (int i = 0; i < 16; i++) garbage = new byte[8 * 1024];
        });

        // A park is recorded when it ends, so the pool must wake now and then to look like contention.
        ExecutorService idlePool = Executors.newFixedThreadPool(2);
        System.out.println("ready");
        long end = System.nanoTime() + (long) (seconds * 1e9);
        while (System.nanoTime() < end) {
            idlePool.execute(() -> {});
            sleep(100);
        }
        running = false;
        idlePool.shutdown();
    }

    /** Resting between turns lets the other threads in, which keeps waits short and even. */
    static void repeat(String name, int restMs, Runnable work) {
        new Thread(() -> {
            while (running) {
                work.run();
                sleep(restMs);
            }
        }, name).start();
    }

    static void sleep(int ms) {
        try {
            Thread.sleep(ms);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
