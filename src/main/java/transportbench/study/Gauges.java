package transportbench.study;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import transportbench.analysis.Deviation;
import transportbench.base.Names;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.field.Line;
import transportbench.field.Quantity;
import transportbench.io.format.Caption;
import transportbench.io.format.Table;
import transportbench.io.intake.SourceFiles;
import transportbench.study.view.Measurement;

/** Reads a table of measurements for one chart: a quantity along a line. Common units in its headings are converted to the chart's. */
public record Gauges(Table table, Line line, Quantity along, Quantity quantity) {
    private static final int MOST_POINTS = 5000;
    private static final Map<String, Double> LENGTHS = Map.of("m", 1.0, "cm", 1e-2, "mm", 1e-3);
    private static final Map<String, Double> PRESSURES = Map.of("pa", 1.0, "hpa", 1e2, "kpa", 1e3, "bar", 1e5);
    private static final Pattern ERROR =
            Pattern.compile("(?i)(.*[ _])?(err|error|sigma|std|unc|uncertainty|±|\\+/?-)([ _].*)?");

    /** The headings of the positions, the values and any errors. */
    public record Columns(String position, String value, Optional<String> error) {}

    public static Gauges of(Path file, Comparison comparison, Line line, Quantity quantity) {
        Table table = Table.read(file);
        if (table.lines().length > MOST_POINTS) {
            throw new UserException("%s has %d rows, and a chart takes at most %d measured points; thin them out."
                    .formatted(file, table.lines().length, MOST_POINTS));
        }
        String axis = line.in(comparison.reference().domain()).axis();
        return new Gauges(
                table,
                line,
                new Quantity(
                        axis,
                        axis,
                        axis.equals(Line.ANGLE) ? "deg" : comparison.task().lengthUnit()),
                quantity);
    }

    /** By their headings; or in their order, if there are only those. Nothing if that leaves a doubt. */
    public Optional<Columns> guess() {
        List<String> errors =
                headings(label -> ERROR.matcher(label.name()).matches() || label.isAny("d" + quantity.name()));
        List<String> rest = table.columns().keySet().stream()
                .filter(heading -> !errors.contains(heading))
                .toList();
        List<String> positions =
                headings(label -> label.isAny(along.name(), StringUtils.substringBefore(along.name(), " ")));
        List<String> values = headings(label -> label.isAny(quantity.name(), quantity.title()));
        if (errors.size() > 1) {
            return Optional.empty();
        }
        if (positions.size() == 1 && values.size() == 1) {
            return Optional.of(
                    new Columns(positions.get(0), values.get(0), errors.stream().findFirst()));
        }
        if (rest.equals(List.of("1", "2", "3"))) {
            return Optional.of(new Columns("1", "2", Optional.of("3")));
        }
        if (rest.size() != 2) {
            return Optional.empty();
        }
        int first = positions.contains(rest.get(1)) || values.contains(rest.get(0)) ? 1 : 0;
        return Optional.of(new Columns(
                rest.get(first), rest.get(1 - first), errors.stream().findFirst()));
    }

    private List<String> headings(Predicate<Caption> test) {
        return table.columns().keySet().stream()
                .filter(heading -> test.test(Caption.of(heading)))
                .toList();
    }

    /** From two or three headings. */
    public Columns columns(List<String> headings) {
        Numbers.requireWithin("The number of columns", headings.size(), 2, 3);
        List<String> found = headings.stream()
                .map(heading -> Names.find(
                        "column", heading, List.copyOf(table.columns().keySet()), same -> same))
                .toList();
        return new Columns(found.get(0), found.get(1), found.stream().skip(2).findFirst());
    }

    /** A row without a value is a gauge that failed, and is left out. */
    public Measurement read(Columns columns) {
        double[] positions = table.column(columns.position());
        double[] values = table.column(columns.value());
        double toPosition = factor(columns.position(), along.unit());
        double toValue = factor(columns.value(), quantity.unit());
        List<Deviation.Point> points = new ArrayList<>();
        for (int row = 0; row < values.length; row++) {
            if (!Double.isNaN(values[row])) {
                Deviation.Point point = new Deviation.Point(
                        toPosition * positions[row], toValue * values[row], error(columns, row, toValue));
                if (!Double.isFinite(point.position() + point.value() + point.error()) || point.error() < 0) {
                    throw table.fault(row, "needs a finite position and value, and an error that is not negative");
                }
                points.add(point);
            }
        }
        if (points.isEmpty()) {
            throw new UserException(
                    "%s has no number under %s; choose another column.".formatted(table.file(), columns.value()));
        }
        return new Measurement(Caption.plain(SourceFiles.stem(table.file())), line.title(), quantity.name(), points);
    }

    /** In the value's unit, unless it names its own, which may be per cent. */
    private double error(Columns columns, int row, double toValue) {
        return columns.error()
                .filter(heading -> !Double.isNaN(table.column(heading)[row]))
                .map(heading -> {
                    double error = table.column(heading)[row];
                    if (heading.contains("%")) {
                        return error / 100 * Math.abs(toValue * table.column(columns.value())[row]);
                    }
                    return error * (Caption.of(heading).unit().isEmpty() ? toValue : factor(heading, quantity.unit()));
                })
                .orElse(0.0);
    }

    private double factor(String heading, String wanted) {
        UnaryOperator<String> plain = unit -> Normalizer.normalize(unit, Normalizer.Form.NFKD)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[ ^]", "")
                .replace("°", "deg");
        String from = plain.apply(Caption.of(heading).unit());
        String to = plain.apply(wanted);
        if (from.isEmpty() || to.isEmpty() || from.equals(to)) {
            return 1;
        }
        return Stream.of(LENGTHS, PRESSURES)
                .filter(units -> units.containsKey(from) && units.containsKey(to))
                .map(units -> units.getOrDefault(from, 1.0) / units.getOrDefault(to, 1.0))
                .findFirst()
                .orElseThrow(() -> new UserException(
                        "The column %s of %s is in %s, and the chart is in %s; convert it, and say so in its heading."
                                .formatted(
                                        heading,
                                        table.file(),
                                        Caption.of(heading).unit(),
                                        wanted)));
    }
}
