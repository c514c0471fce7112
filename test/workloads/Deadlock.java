import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Threads that are stuck in known ways, for thread dumps. Runs on JDK 8 and later, prints "ready",
 * and exits after the seconds given as its argument.
 *
 * <ul>
 *   <li>Deadlocks: monitor-a with monitor-b, and mixed-a (holds a monitor) with mixed-b (holds a lock).
 *   <li>Blocked: behind by monitor-a, relock by notifier, signalled by signaller, and writer by a
 *       read lock, which has no owner.
 *   <li>Not blocked: an idle pool, and threads in wait(), on a latch and on a semaphore.
 * </ul>
 */
public class Deadlock {
  static class Account {}

  static class Ledger {}

  static class Mailbox {}

  interface Task {
    void run() throws Exception;
  }

  public static void main(String[] args) throws Exception {
    startDeadlocks();
    startWokenWaiters();
    ReentrantReadWriteLock table = new ReentrantReadWriteLock();
    start("reader", () -> hold(table.readLock(), Deadlock::rest));
    start("writer", () -> hold(table.writeLock(), Deadlock::rest));

    Object idle = new Object();
    start("waiter \"quoted\" #7", () -> hold(idle, idle::wait));
    start("latch", new CountDownLatch(1)::await);
    start("semaphore", new Semaphore(0)::acquire);
    Executors.newFixedThreadPool(1).submit(() -> {}).get();

    System.out.println("ready");
    TimeUnit.SECONDS.sleep(Long.parseLong(args[0]));
    System.exit(0);
  }

  static void startDeadlocks() throws Exception {
    Account from = new Account();
    Account to = new Account();
    Ledger ledger = new Ledger();
    Lock stock = new ReentrantLock();
    CountDownLatch allHold = new CountDownLatch(4);
    start("monitor-a", () -> hold(from, () -> meet(allHold, () -> hold(to, Deadlock::rest))));
    start("monitor-b", () -> hold(to, () -> meet(allHold, () -> hold(from, Deadlock::rest))));
    start("mixed-a", () -> hold(ledger, () -> meet(allHold, () -> hold(stock, Deadlock::rest))));
    start("mixed-b", () -> hold(stock, () -> meet(allHold, () -> hold(ledger, Deadlock::rest))));
    start("behind", () -> hold(from, Deadlock::rest));
  }

  static void startWokenWaiters() throws Exception {
    Mailbox mailbox = new Mailbox();
    start("relock", () -> hold(mailbox, mailbox::wait));
    start("notifier", () -> hold(mailbox, () -> restAfter(mailbox::notify)));
    Lock lock = new ReentrantLock();
    Condition condition = lock.newCondition();
    start("signalled", () -> hold(lock, () -> condition.await(300, TimeUnit.MILLISECONDS)));
    start("signaller", () -> hold(lock, () -> restAfter(condition::signal)));
  }

  static void hold(Object monitor, Task task) throws Exception {
    synchronized (monitor) {
      task.run();
    }
  }

  static void hold(Lock lock, Task task) throws Exception {
    lock.lock();
    task.run();
  }

  static void meet(CountDownLatch others, Task next) throws Exception {
    others.countDown();
    others.await();
    next.run();
  }

  static void restAfter(Task task) throws Exception {
    task.run();
    rest();
  }

  static void rest() throws InterruptedException {
    Thread.sleep(Long.MAX_VALUE);
  }

  /** Returns once the thread is stuck, so that the order of the threads is certain. */
  static void start(String name, Task task) throws InterruptedException {
    Thread thread = new Thread(() -> {
      try {
        task.run();
      } catch (Exception error) {
        throw new IllegalStateException(error);
      }
    }, name);
    thread.start();
    do {
      Thread.sleep(20);
    } while (thread.getState() == Thread.State.RUNNABLE);
  }
}
