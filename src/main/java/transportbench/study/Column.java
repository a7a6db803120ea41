package transportbench.study;

import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import transportbench.analysis.Conservation;
import transportbench.analysis.Metrics;
import transportbench.analysis.Scores;
import transportbench.analysis.inspect.Measure;
import transportbench.base.Numbers;
import transportbench.model.Models;

/** A column of a leaderboard, the same in the window and on the command line. */
public record Column<R>(String title, String help, Function<R, String> text, Comparator<R> order) {

    /** The columns, with the errors that {@code part} picks: those of all fields together, or of one. */
    public static List<Column<Leaderboard.Row>> all(Function<Scores, Metrics> part) {
        return List.of(
                words(
                        "Model",
                        "The architecture or baseline.",
                        row -> Models.title(row.manifest().model()) + (row.verified() ? "" : "†")),
                error(
                        "Relative L2",
                        Metrics.RELATIVE_L2_HELP,
                        seed -> part.apply(seed.test()).relativeL2()),
                error("MAE", Metrics.MAE_HELP, seed -> part.apply(seed.test()).mae()),
                error("MSE", Metrics.MSE_HELP, seed -> part.apply(seed.test()).mse()),
                number(
                        "Residual",
                        Conservation.HELP,
                        row -> row.spread(Evaluation::residual).mean(),
                        Numbers::percent),
                number(
                        "Paper*",
                        "The paper's relative L2 over all fields, measured on other data.",
                        row -> row.paperFigure().orElse(Double.NaN),
                        Numbers::scientific),
                number(
                        "Size",
                        "Parameters; a complex weight counts as two.",
                        row -> row.verified() ? (double) row.manifest().parameters() : Double.NaN,
                        value -> Numbers.count((long) value)),
                number(
                        "Training",
                        "The mean time that a run took, on its own device.",
                        Leaderboard.Row::trainingSeconds,
                        Numbers::duration),
                number(
                        "Prediction",
                        "The time to predict one case on one thread of this machine, as busy as it was.",
                        row -> row.spread(Evaluation::predictionSeconds).mean(),
                        value -> Numbers.significant(1e3 * value, 2) + " ms"),
                words("Device", "What the runs were trained on.", Leaderboard.Row::devices),
                number(
                        "Seeds",
                        "Errors are the mean ± standard deviation over these.",
                        row -> row.seeds().size(),
                        Numbers::plain),
                words(
                        "Runs",
                        "The runs' folders. A baseline without one is fitted for this table.",
                        Leaderboard.Row::names));
    }

    /** The inspector's figures that apply to some row of a leaderboard: a table for the shocks, and one for the rest. */
    public static List<List<Column<Leaderboard.Row>>> artifacts(Leaderboard board) {
        return Stream.of(true, false)
                .map(ofShock -> Stream.concat(
                                Stream.of(words("Run", "The runs' folders, or the baseline.", Leaderboard.Row::label)),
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

    private static Column<Leaderboard.Row> error(String title, String help, ToDoubleFunction<Evaluation> metric) {
        return new Column<>(
                title,
                help,
                row -> row.spread(metric).toString(),
                Comparator.comparingDouble(row -> row.spread(metric).mean()));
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
