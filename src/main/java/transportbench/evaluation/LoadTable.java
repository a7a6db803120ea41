package transportbench.evaluation;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import transportbench.analysis.ErrorFormat;
import transportbench.analysis.loads.Load;
import transportbench.analysis.loads.WallQuantity;
import transportbench.evaluation.loads.EstimateScores;
import transportbench.model.uncertainty.Band;
import transportbench.task.Task;

/** The table of the errors in the wall's loads, and of how often the error bars hold. */
public final class LoadTable {
    public static final String CAPTION =
            "Errors of the loads on the test cases. They follow from each model's flow beside the wall.";

    /** One row of a scorecard, or one column of a leaderboard. */
    public record Measure(
            String title, String help, ToDoubleFunction<EstimateScores> value, DoubleFunction<String> format) {
        private LeaderboardColumn<Leaderboard.Row> column() {
            return LeaderboardColumn.number(
                    title,
                    help,
                    row -> row.overSeeds(seed -> value.applyAsDouble(seed.estimates()))
                            .mean(),
                    format);
        }
    }

    private LoadTable() {}

    /** Returns the errors of the wall's quantities and of the loads, for those that a leaderboard's runs have. */
    public static List<Measure> errors(Leaderboard board) {
        Task task = board.dataset().task();
        return known(
                board,
                Stream.concat(
                        Stream.of(WallQuantity.values())
                                .map(quantity -> new Measure(
                                        quantity.title(),
                                        "The relative L2 along the wall, averaged over the test cases.",
                                        scores -> scores.error(quantity),
                                        ErrorFormat.PERCENT::of)),
                        Stream.of(Load.values())
                                .map(load -> new Measure(
                                        load.title(),
                                        load.hasRelativeError()
                                                ? "The mean relative error over the test cases."
                                                : "The median absolute error over the test cases.",
                                        scores -> scores.error(load),
                                        error -> load.formatError(error, task)))));
    }

    /** Returns the coverage of the bands, if any of a leaderboard's runs has them. */
    public static List<Measure> coverage(Leaderboard board) {
        return known(
                board,
                Stream.of(new Measure(
                        "Within the " + Band.TITLE,
                        "The share of the test cases' values that the band holds, averaged over the learned fields. It should be near 90%.",
                        scores -> scores.fieldCoverage(board.dataset().task()),
                        ErrorFormat.PERCENT::of)));
    }

    private static List<Measure> known(Leaderboard board, Stream<Measure> measures) {
        return measures.filter(measure -> board.rows().stream()
                        .flatMap(row -> row.seeds().stream())
                        .anyMatch(seed -> !Double.isNaN(measure.value().applyAsDouble(seed.estimates()))))
                .toList();
    }

    /** Returns the table's columns, or nothing if no run has loads or error bars. */
    public static Optional<List<LeaderboardColumn<Leaderboard.Row>>> columns(Leaderboard board) {
        return Optional.of(Stream.concat(
                                Stream.of(ScoreTable.RUN_COLUMN),
                                Stream.concat(errors(board).stream(), coverage(board).stream())
                                        .map(Measure::column))
                        .toList())
                .filter(columns -> columns.size() > 1);
    }
}
