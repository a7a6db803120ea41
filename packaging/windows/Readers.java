import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Keeps opening every file in a folder, as a virus scanner does, until the file "stop" appears there. A FileInputStream
 * does not let its file be replaced or deleted. It prints how many files it opened.
 */
public final class Readers {
    private static final int HOLD_MILLIS = 20;

    public static void main(String[] arguments) throws InterruptedException {
        File folder = new File(arguments[0]);
        long opened = 0;
        while (!new File(folder, "stop").exists()) {
            opened += scan(folder);
            Thread.sleep(HOLD_MILLIS);
        }
        System.out.println(opened);
    }

    private static long scan(File path) throws InterruptedException {
        File[] entries = path.listFiles();
        if (entries != null) {
            long opened = 0;
            // A training that has ended needs no more readers.
            if (!new File(path, "ended").exists()) {
                for (File entry : entries) {
                    opened += scan(entry);
                }
            }
            return opened;
        }
        try (InputStream in = new FileInputStream(path)) {
            in.read();
            Thread.sleep(HOLD_MILLIS);
            return 1;
        } catch (IOException moved) {
            return 0;
        }
    }
}
