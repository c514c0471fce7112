import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import javax.management.ObjectName;

/**
 * A steady service, and the faults that the findings name. Usage: Service MILLISECONDS.
 * Each step allocates `garbage` kB in arrays of `size` bytes, replaces `turnover` kB of a cache of
 * `cache` MB, leaks `leak` kB and `loaders` class loaders, and rests for `rest` ms.
 * Every `every` ms it does its `chore`: gc, histogram or stacks.
 * Beside it can run `sleepers` deep threads, and one `worker`: zip (JNI critical sections) or loop (no safepoint polls).
 */
public class Service {
  static class Entry {
    Object a = new long[3], b = new long[3];
  }

  static volatile Object garbage;
  static volatile long sum;

  static int setting(String name, int usual) {
    return Integer.getInteger(name, usual);
  }

  /** About 1 kB, in small objects or, with -Dflat=true, in one. */
  static Object kilobyte() {
    if (Boolean.getBoolean("flat")) return new byte[1000];
    Entry[] entries = new Entry[9];
    for (int i = 0; i < entries.length; i++) entries[i] = new Entry();
    return entries;
  }

  static void chore(String name) throws Exception {
    if (name.equals("gc")) System.gc();
    if (name.equals("stacks")) garbage = Thread.getAllStackTraces();
    if (name.equals("histogram"))
      ManagementFactory.getPlatformMBeanServer().invoke(
          new ObjectName("com.sun.management:type=DiagnosticCommand"), "gcClassHistogram",
          new Object[] {new String[0]}, new String[] {String[].class.getName()});
  }

  static void sleepDeep(int depth) {
    if (depth > 0) sleepDeep(depth - 1);
    else while (true) java.util.concurrent.locks.LockSupport.park();
  }

  static void zip() {
    byte[] input = new byte[20_000], output = new byte[40_000];
    new java.util.Random(1).nextBytes(input);
    for (Deflater deflater = new Deflater(); ; deflater.reset()) {
      deflater.setInput(input);
      deflater.finish();
      deflater.deflate(output);
    }
  }

  static long countedLoop(int turns) {
    long hash = 1;
    for (int i = 0; i < turns; i++) hash = hash * 31 + i;
    return hash;
  }

  static void loop() {
    for (int i = 0; i < 20_000; i++) sum = countedLoop(1000);
    while (true) sum = countedLoop(setting("turns", 500_000_000));
  }

  static void start(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    thread.start();
  }

  public static void main(String[] args) throws Exception {
    Object[] cache = new Object[setting("cache", 8) * 1024];
    for (int i = 0; i < cache.length; i++) cache[i] = kilobyte();
    for (int i = setting("sleepers", 0); i > 0; i--) start(() -> sleepDeep(3000));
    if ("zip".equals(System.getProperty("worker"))) start(Service::zip);
    if ("loop".equals(System.getProperty("worker"))) start(Service::loop);

    List<Object> leaked = new ArrayList<>();
    int size = setting("size", 1000), every = setting("every", 1000), oldest = 0;
    long now = System.currentTimeMillis(), end = now + Long.parseLong(args[0]), nextChore = now + every;
    for (; now < end; now = System.currentTimeMillis()) {
      for (long i = setting("garbage", 1000) * 1000L / size; i > 0; i--) garbage = new byte[size];
      for (int i = setting("turnover", 10); i > 0; i--) cache[oldest++ % cache.length] = kilobyte();
      for (int i = setting("leak", 0); i > 0; i--) leaked.add(kilobyte());
      for (int i = setting("loaders", 0); i > 0; i--)
        leaked.add(Proxy.newProxyInstance(new ClassLoader() {}, new Class<?>[] {List.class}, (p, m, a) -> null));
      if (now >= nextChore) {
        chore(System.getProperty("chore", ""));
        nextChore = System.currentTimeMillis() + every;
      }
      Thread.sleep(setting("rest", 10));
    }
  }
}
