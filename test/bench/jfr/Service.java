import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** A web service that checks Java sources, and its clients: real code with deep stacks, pools, sockets and two hot locks. */
class Service {
    static final int CLIENTS = 6;
    static final String SOURCE = """
        import java.util.*;
        import java.util.stream.*;
        class Order {
            Map<Integer, List<String>> byLength(List<String> items) {
                return items.stream().filter(item -> !item.isEmpty()).collect(Collectors.groupingBy(String::length));
            }
        }""";
    static final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    static final ReentrantLock checking = new ReentrantLock();

    /** Gives `repeat` each client's request. */
    static void start(Consumer<Runnable> repeat) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.setExecutor(Executors.newFixedThreadPool(2 * CLIENTS));
        server.createContext("/", Service::answer);
        server.start();
        HttpClient client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.getAddress().getPort())).build();
        for (int i = 0; i < CLIENTS; i++)
            repeat.accept(() -> client.sendAsync(request, HttpResponse.BodyHandlers.discarding()).join());
    }

    static void answer(HttpExchange exchange) throws IOException {
        JavacTask task = (JavacTask) compiler.getTask(null, null, null, List.of("-proc:none"), null, List.of(source()));
        synchronized (compiler) {
            task.parse();
        }
        checking.lock();
        try {
            task.analyze();
        } finally {
            checking.unlock();
        }
        exchange.sendResponseHeaders(204, -1);
        exchange.close();
    }

    static JavaFileObject source() {
        return new SimpleJavaFileObject(URI.create("string:///Order.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
                return SOURCE;
            }
        };
    }
}
