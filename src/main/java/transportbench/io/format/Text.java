package transportbench.io.format;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import transportbench.base.UserException;

/** The lines of a UTF-8 file that are not blank, each with its number. */
final class Text implements AutoCloseable {
    private static final int LONGEST_LINE = 100_000;

    /** Counted from 1. */
    record Line(int number, String text) {}

    private final Path file;
    private final BufferedReader reader;
    private int number;

    Text(Path file) throws IOException {
        this.file = file;
        reader = new BufferedReader(new InputStreamReader(
                BOMInputStream.builder().setPath(file).get(), StandardCharsets.UTF_8.newDecoder()));
    }

    /** Null at the end. */
    @Nullable
    Line next() throws IOException {
        for (String text = reader.readLine(); text != null; text = reader.readLine()) {
            Line line = new Line(++number, text);
            if (text.length() > LONGEST_LINE) {
                throw fault(
                        file,
                        number,
                        "is longer than " + LONGEST_LINE + " characters; give each row a line of its own");
            }
            if (!text.isBlank()) {
                return line;
            }
        }
        return null;
    }

    static UserException fault(Path file, int line, String what) {
        return new UserException("Line %d of %s %s.".formatted(line, file, what));
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
