import java.nio.file.Path;
import jdk.jfr.consumer.RecordingFile;

/** The JDK's own way through a recording. Prints the loop's seconds, without the JVM's start. */
public class ReadAll {
    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        try (RecordingFile file = new RecordingFile(Path.of(args[0]))) {
            while (file.hasMoreEvents()) file.readEvent();
        }
        System.out.println((System.nanoTime() - start) / 1e9);
    }
}
