import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the collector busy in known ways. Usage: Churn SHAPE:MILLISECONDS..., run in order.
 * tree: a live set that GC workers can share. chain: one linked list, which they cannot.
 * weak: weak references that die young. full: one System.gc(). idle: nothing.
 * The properties depth (of the tree), garbage (kB a step) and rest (ms a step) set the load.
 */
public class Churn {
  static class Node {
    Node left, right;
    long payload;
  }

  static final int DEPTH = Integer.getInteger("depth", 14);
  static final int GARBAGE = Integer.getInteger("garbage", 4000);
  static final int REST = Integer.getInteger("rest", 10);
  static volatile Object live, garbage;

  static Node tree(int depth) {
    Node node = new Node();
    if (depth > 0) {
      node.left = tree(depth - 1);
      node.right = tree(depth - 1);
    }
    return node;
  }

  static Node chain(int length) {
    Node head = null;
    for (int i = 0; i < length; i++) {
      Node node = new Node();
      node.left = head;
      head = node;
    }
    return head;
  }

  static List<WeakReference<Object>> weak(int count) {
    List<WeakReference<Object>> references = new ArrayList<>();
    for (int i = 0; i < count; i++) references.add(new WeakReference<>(new Object()));
    return references;
  }

  public static void main(String[] steps) throws InterruptedException {
    for (String step : steps) {
      String shape = step.split(":")[0];
      long end = System.currentTimeMillis() + Long.parseLong(step.split(":")[1]);
      if (shape.equals("full")) System.gc();
      while (System.currentTimeMillis() < end) {
        if (shape.equals("tree")) live = tree(DEPTH);
        if (shape.equals("chain")) live = chain(2 << DEPTH);
        if (shape.equals("weak")) live = weak(1 << DEPTH);
        for (int i = 0; i < GARBAGE && !shape.equals("idle"); i++) garbage = new byte[1000];
        Thread.sleep(REST);
      }
    }
  }
}
