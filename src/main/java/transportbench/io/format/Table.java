package transportbench.io.format;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.io.Disk;

/**
 * The columns of numbers in a table, as people save it. An empty cell is NaN.
 *
 * @param columns by their headings
 * @param lines the number of each row's line
 * @param notes of the columns that are left out, as empty or as text
 */
public record Table(Path file, Map<String, double[]> columns, int[] lines, List<String> notes) {
    private static final long MOST_BYTES = 250_000_000;
    private static final int MOST_CELLS = 12_000_000;
    private static final int MOST_COLUMNS = 1000;
    /** The first row of numbers must be among so many lines. */
    private static final int HEAD = 100;

    private static final Pattern NUMBER =
            Pattern.compile("[-+\u2212]?(\\d++[.,]?+\\d*+|[.,]\\d++)([eEdD][-+\u2212]?\\d++)?");
    private static final Pattern MISSING = Pattern.compile("(?i)|[-+]?nan|n/?a|#n/a|null|none|-");
    private static final Pattern THOUSANDS = Pattern.compile("\\D?[1-9]\\d{0,2},\\d{3}");

    private static final Pattern GROUPED = Pattern.compile("\\D?\\d{1,3}([.,'\\h]\\d{3}){1,6}([.,]\\d+)?");

    public static Table read(Path file) {
        if (Format.of(file) != Format.TABLE) {
            throw new UserException(file + " is not a text table; save it as CSV.");
        }
        if (file.toFile().length() > MOST_BYTES) {
            throw new UserException(file + " is a table of over 250 MB; split it, or save it as HDF5 or .npz.");
        }
        return Bundle.reading(file, () -> {
            Reader reader = new Reader(file, dialect(file));
            try (Text text = new Text(file)) {
                for (Text.Line line = text.next(); line != null; line = text.next()) {
                    reader.add(line);
                }
            }
            return reader.table();
        });
    }

    private static Dialect dialect(Path file) throws IOException {
        List<Text.Line> head = new ArrayList<>();
        try (Text text = new Text(file)) {
            for (Text.Line line = text.next(); line != null && head.size() < HEAD; line = text.next()) {
                head.add(line);
            }
        }
        return Dialect.of(head)
                .filter(dialect -> dialect.headings().size() <= MOST_COLUMNS)
                .orElseThrow(() -> new UserException(
                        "%s has no row of 2 to %d numbers in its first %d lines; give a table with a heading over each column."
                                .formatted(file, MOST_COLUMNS, HEAD)));
    }

    static boolean isNumber(String cell) {
        return NUMBER.matcher(cell).matches();
    }

    /** Neither a number nor a sign that one is missing. */
    static boolean isWord(String cell) {
        return !isNumber(cell) && !MISSING.matcher(cell).matches();
    }

    /** The column whose heading passes a test. Two such are an error. */
    public Optional<String> find(Predicate<Caption> test) {
        List<String> found = columns.keySet().stream()
                .filter(heading -> test.test(Caption.of(heading)))
                .toList();
        if (found.size() > 1) {
            throw new UserException("%s has the columns %s, which mean the same; remove or rename one."
                    .formatted(file, String.join(" and ", found)));
        }
        return found.stream().findFirst();
    }

    public double[] column(String heading) {
        return Objects.requireNonNull(columns.get(heading));
    }

    public UserException fault(int row, String what) {
        return Text.fault(file, lines[row], what);
    }

    /** Takes the rows one by one. */
    private static final class Reader {
        private final Path file;
        private final Dialect dialect;
        private final List<DoubleStream.Builder> numbers;
        private final IntStream.Builder lines = IntStream.builder();
        private final BitSet numeric = new BitSet();
        private final BitSet written = new BitSet();
        /** The first text in each column, which is a fault if the column also has numbers. */
        private final Map<Integer, Text.Line> words = new LinkedHashMap<>();
        /** The first number with a decimal point, the first with a comma, and the first whose comma cannot part thousands. */
        private final Map<String, Text.Line> marks = new HashMap<>();

        private long cells;

        Reader(Path file, Dialect dialect) {
            this.file = file;
            this.dialect = dialect;
            numbers = dialect.headings().stream()
                    .map(any -> DoubleStream.builder())
                    .toList();
        }

        void add(Text.Line line) {
            if (line.number() < dialect.firstRow() || Dialect.comment(line)) {
                return;
            }
            List<String> row = dialect.cells(line.text());
            int filled = Dialect.trimmed(row).size();
            if (filled == 0) {
                return;
            }
            if (row.size() < numbers.size() || filled > numbers.size()) {
                throw Text.fault(
                        file,
                        line.number(),
                        "has %s, and the table has %d columns; mend or remove that line"
                                .formatted(Numbers.counted(filled, "cell"), numbers.size()));
            }
            cells += numbers.size();
            if (cells > MOST_CELLS) {
                throw new UserException(file + " has over 12 million cells; split it, or save it as HDF5 or .npz.");
            }
            lines.add(line.number());
            for (int k = 0; k < numbers.size(); k++) {
                numbers.get(k).add(parse(k, new Text.Line(line.number(), row.get(k))));
            }
        }

        private double parse(int column, Text.Line cell) {
            String text = cell.text();
            written.set(column, written.get(column) || !text.isEmpty());
            if (isNumber(text)) {
                numeric.set(column);
                if (text.indexOf('.') >= 0) {
                    marks.putIfAbsent("point", cell);
                } else if (text.indexOf(',') >= 0) {
                    marks.putIfAbsent("comma", cell);
                    marks.putIfAbsent(THOUSANDS.matcher(text).matches() ? "comma" : "decimal comma", cell);
                }
                return Double.parseDouble(StringUtils.replaceChars(text, ",\u2212dD", ".-ee"));
            }
            if (text.matches("(?i)true|false")) {
                numeric.set(column);
                return text.equalsIgnoreCase("true") ? 1 : 0;
            }
            if (isWord(text)) {
                words.putIfAbsent(column, cell);
            }
            return Double.NaN;
        }

        Table table() {
            words.forEach((column, cell) -> {
                if (numeric.get(column) || GROUPED.matcher(cell.text()).matches()) {
                    throw Text.fault(
                            file,
                            cell.number(),
                            "has '%s' under %s, a column of numbers; write it as a plain number, with no mark between thousands"
                                    .formatted(
                                            Caption.plain(cell.text()),
                                            Caption.plain(dialect.headings().get(column))));
                }
            });
            requireOneDecimalMark();
            Map<String, double[]> columns = new LinkedHashMap<>();
            List<String> notes = new ArrayList<>();
            for (int k = 0; k < numbers.size(); k++) {
                String heading = Caption.plain(dialect.headings().get(k));
                // A column without a heading numbers the rows.
                if (heading.isEmpty()) {
                    continue;
                }
                if (words.containsKey(k) || !written.get(k)) {
                    notes.add("The column %s of %s holds no plain numbers, and is left out."
                            .formatted(heading, Disk.name(file)));
                } else if (columns.put(heading, numbers.get(k).build().toArray()) != null) {
                    throw new UserException("%s has two columns headed %s; rename one.".formatted(file, heading));
                }
            }
            return new Table(file, columns, lines.build().toArray(), notes);
        }

        private void requireOneDecimalMark() {
            Text.Line comma = marks.get("comma");
            Text.Line point = marks.get("point");
            if (comma != null && point != null) {
                throw Text.fault(
                        file,
                        comma.number(),
                        "has '%s', and line %d has '%s'; use one decimal mark, and none between thousands"
                                .formatted(comma.text(), point.number(), point.text()));
            }
            if (comma != null && dialect.separator() != ';' && !marks.containsKey("decimal comma")) {
                throw Text.fault(
                        file,
                        comma.number(),
                        "has '%s', whose comma may mark decimals or thousands; use a decimal point, and no mark between thousands"
                                .formatted(comma.text()));
            }
        }
    }
}
