import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/**
 * The JDK's own way through a recording: `ReadAll FILE [EVENT=FIELD,FIELD...]...`. Of each named event it asks for
 * the times and those fields, and keeps nothing. Prints the loop's seconds, without the JVM's start.
 */
public class ReadAll {
    /** Keeps the compiler from dropping the reads. */
    static volatile long checksum;

    public static void main(String[] args) throws Exception {
        Map<String, String[]> wanted = new HashMap<>();
        for (int i = 1; i < args.length; i++) {
            String[] parts = args[i].split("=");
            wanted.put(parts[0], parts[1].split(","));
        }

        long start = System.nanoTime();
        long sum = 0;
        try (RecordingFile file = new RecordingFile(Path.of(args[0]))) {
            while (file.hasMoreEvents()) {
                RecordedEvent event = file.readEvent();
                String[] fields = wanted.isEmpty() ? null : wanted.get(event.getEventType().getName());
                if (fields != null) sum += read(event, fields);
            }
        }
        checksum = sum;
        System.out.println((System.nanoTime() - start) / 1e9);
    }

    static long read(RecordedEvent event, String[] fields) {
        long sum = event.getEndTime().getNano() + event.getDuration().toNanos();
        for (String field : fields) if (event.hasField(field) && event.getValue(field) != null) sum++;
        return sum;
    }
}
