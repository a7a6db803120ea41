package transportbench.study;

import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import transportbench.analysis.ErrorText;
import transportbench.analysis.Scores;
import transportbench.analysis.inspect.Measure;

/** A column of a leaderboard, the same in the window and on the command line. */
public record Column<R>(String title, String help, Function<R, String> text, Comparator<R> order) {

    /** The inspector's figures that apply to some row of a leaderboard: a table for the shocks, and one for the rest. */
    public static List<List<Column<Leaderboard.Row>>> artifacts(Leaderboard board) {
        return Stream.of(true, false)
                .map(ofShock -> Stream.concat(
                                Stream.of(ScoreTable.RUN),
                                Stream.of(Measure.values())
                                        .filter(measure -> measure.ofShock() == ofShock
                                                && board.rows().stream()
                                                        .anyMatch(row -> !Double.isNaN(row.figure(measure))))
                                        .map(Column::figure))
                        .toList())
                .filter(columns -> columns.size() > 1)
                .toList();
    }

    private static Column<Leaderboard.Row> figure(Measure measure) {
        return number(measure.title(), measure.help(), row -> row.figure(measure), measure::format);
    }

    public static <R> Column<R> words(String title, String help, Function<R, String> text) {
        return new Column<>(title, help, text, Comparator.comparing(text));
    }

    /** NaN is an empty cell. */
    static <R> Column<R> number(String title, String help, ToDoubleFunction<R> value, DoubleFunction<String> text) {
        return new Column<>(
                title,
                help,
                row -> Double.isNaN(value.applyAsDouble(row)) ? "" : text.apply(value.applyAsDouble(row)),
                Comparator.comparingDouble(value));
    }

    /** The mean over a row's seeds, and their deviation. */
    static Column<Leaderboard.Row> error(String title, String help, ErrorText style, ToDoubleFunction<Scores> metric) {
        Function<Leaderboard.Row, Leaderboard.Spread> spread =
                row -> row.spread(seed -> metric.applyAsDouble(seed.test()));
        return new Column<>(
                title,
                help,
                row -> spread.apply(row).text(style),
                Comparator.comparingDouble(row -> spread.apply(row).mean()));
    }

    /** The titles, then each row's cells. */
    public static <R> List<List<String>> text(List<R> rows, List<Column<R>> columns) {
        return Stream.concat(
                        Stream.of(columns.stream().map(Column::title).toList()),
                        rows.stream()
                                .map(row -> columns.stream()
                                        .map(column -> column.text().apply(row))
                                        .toList()))
                .toList();
    }
}
