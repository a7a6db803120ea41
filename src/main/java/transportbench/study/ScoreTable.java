package transportbench.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import transportbench.analysis.Conservation;
import transportbench.analysis.ErrorText;
import transportbench.analysis.Metrics;
import transportbench.analysis.PhysicalError;
import transportbench.analysis.Scores;
import transportbench.base.Numbers;
import transportbench.model.Models;

/**
 * One of a leaderboard's tables of errors, the same in the window, on the command line and in files.
 *
 * @param floor the noise floor in words, if the data have noise
 */
public record ScoreTable(String caption, List<Column<Leaderboard.Row>> columns, Optional<String> floor) {
    static final Column<Leaderboard.Row> RUN =
            Column.words("Run", "The runs' folders, or the baseline.", Leaderboard.Row::label);

    /** The ranking, the error of each field if there are several, and the paper's metrics. */
    public static List<ScoreTable> all(Leaderboard board) {
        return board.fields().size() == 1
                ? List.of(ranking(board), paper(board))
                : List.of(ranking(board), byField(board), paper(board));
    }

    /** The physical error, and the figures that give it a scale. */
    public static List<Column<Leaderboard.Row>> headline(Leaderboard board) {
        List<Column<Leaderboard.Row>> columns = new ArrayList<>(List.of(
                Column.error(
                        "Error",
                        PhysicalError.HELP,
                        ErrorText.PERCENT,
                        scores -> scores.physical().relativeL2()),
                Column.number("Of mean's", PhysicalError.SHARE_HELP, board::shareOfMean, ErrorText.PERCENT::of)));
        if (board.floor().isPresent()) {
            columns.add(Column.number(
                    "Above noise", PhysicalError.ABOVE_NOISE_HELP, board::aboveNoise, ErrorText.PERCENT::of));
        }
        return columns;
    }

    /** The physical error of each field. */
    public static List<Column<Leaderboard.Row>> fields(Leaderboard board) {
        return board.fields().stream()
                .map(board.dataset().task()::quantity)
                .map(field -> Column.error(
                        field.name(),
                        field.title() + ": the relative L2"
                                + (field.unit().isEmpty() ? "." : " of its values in " + field.unit() + "."),
                        ErrorText.PERCENT,
                        scores -> scores.physical().field(field.name())))
                .toList();
    }

    private static ScoreTable ranking(Leaderboard board) {
        Column<Leaderboard.Row> model = Column.words(
                "Model",
                "The architecture or baseline.",
                row -> Models.title(row.manifest().model()) + (row.verified() ? "" : "†"));
        return new ScoreTable(
                board.caption(),
                Stream.of(List.of(model), headline(board), details())
                        .flatMap(List::stream)
                        .toList(),
                board.floor()
                        .map(floor -> "Noise floor: %s. %s."
                                .formatted(ErrorText.PERCENT.of(floor.physical().relativeL2()), Metrics.FLOOR_HELP)));
    }

    private static List<Column<Leaderboard.Row>> details() {
        ToDoubleFunction<Leaderboard.Row> seconds =
                row -> row.spread(Evaluation::predictionSeconds).mean();
        return List.of(
                Column.error(
                        "Paper's metric",
                        Metrics.RELATIVE_L2_HELP,
                        ErrorText.FRACTION,
                        scores -> scores.overall().relativeL2()),
                Column.number(
                        "Residual",
                        Conservation.HELP,
                        row -> row.spread(Evaluation::residual).mean(),
                        ErrorText.PERCENT::of),
                Column.number(
                        "Size",
                        "Parameters; a complex weight counts as two.",
                        row -> row.verified() ? (double) row.manifest().parameters() : Double.NaN,
                        value -> Numbers.count((long) value)),
                Column.number(
                        "Training",
                        "The mean time that a run took, on its own device.",
                        Leaderboard.Row::trainingSeconds,
                        value -> value < 10 ? ErrorText.digits(value) + " s" : Numbers.duration(value)),
                new Column<>(
                        "Prediction",
                        "The time to predict one case on one thread, with the machine as busy as it was when the run was scored.",
                        row -> ErrorText.digits(1e3 * seconds.applyAsDouble(row)) + " ms"
                                + (row.timedHere() ? "" : "‡"),
                        Comparator.comparingDouble(seconds)),
                Column.words("Device", "What the runs were trained on.", Leaderboard.Row::devices),
                Column.number(
                        "Seeds",
                        "Errors are the mean ± standard deviation over these.",
                        row -> row.seeds().size(),
                        Numbers::plain),
                Column.words(
                        "Runs",
                        "The runs' folders. A baseline without one is fitted for this table.",
                        Leaderboard.Row::names));
    }

    private static ScoreTable byField(Leaderboard board) {
        return new ScoreTable(
                "The error of each field, in physical units",
                Stream.concat(Stream.of(RUN), fields(board).stream()).toList(),
                board.floor()
                        .map(floor -> board.fields().stream()
                                .map(name -> name + " "
                                        + ErrorText.PERCENT.of(floor.physical().field(name)))
                                .collect(Collectors.joining(", ", "Noise floor: ", "."))));
    }

    private static ScoreTable paper(Leaderboard board) {
        return new ScoreTable(
                paperCaption(board),
                List.of(
                        RUN,
                        Column.error(
                                "Relative L2",
                                Metrics.RELATIVE_L2_HELP,
                                ErrorText.FRACTION,
                                scores -> scores.overall().relativeL2()),
                        Column.error(
                                "MAE",
                                Metrics.MAE_HELP,
                                ErrorText.SCIENTIFIC,
                                scores -> scores.overall().mae()),
                        Column.error(
                                "MSE",
                                Metrics.MSE_HELP,
                                ErrorText.SCIENTIFIC,
                                scores -> scores.overall().mse()),
                        Column.number(
                                "Published*",
                                "The paper's relative L2 over all fields, measured on other data.",
                                row -> row.paperFigure().orElse(Double.NaN),
                                ErrorText.FRACTION::of)),
                board.floor()
                        .map(Scores::overall)
                        .map(floor -> "Noise floor: relative L2 %s, MAE %s, MSE %s."
                                .formatted(
                                        ErrorText.FRACTION.of(floor.relativeL2()),
                                        ErrorText.SCIENTIFIC.of(floor.mae()),
                                        ErrorText.SCIENTIFIC.of(floor.mse()))));
    }

    public static String paperCaption(Leaderboard board) {
        return "The paper's metrics ("
                + board.rows().get(0).manifest().normaliser().space() + ")";
    }

    /** What the titles and marks in some leaderboards' tables mean. */
    public static List<String> legend(List<Leaderboard> boards) {
        if (boards.isEmpty()) {
            return List.of();
        }
        List<Leaderboard.Row> rows =
                boards.stream().flatMap(board -> board.rows().stream()).toList();
        boolean noisy = boards.stream().anyMatch(board -> board.floor().isPresent());
        boolean imported = boards.stream().anyMatch(board -> board.dataset().imported());
        List<String> notes = new ArrayList<>(List.of(
                "Error: the mean of the fields' relative L2 in physical units. Of mean's: its share of the mean baseline's."
                        + (noisy ? " Above noise: its part above the noise floor." : ""),
                "* The paper's relative L2, measured on its own data at its own budget."
                        + (imported ? "" : " Our figures are on regenerated data.")));
        if (rows.stream().anyMatch(row -> row.seeds().size() > 1)) {
            notes.add("± The standard deviation over the seeds.");
        }
        if (!rows.stream().allMatch(Leaderboard.Row::verified)) {
            notes.add("† Trained elsewhere. Its training split is unverified, so it may have seen these test cases.");
        }
        List<String> others = rows.stream()
                .flatMap(row -> row.seeds().stream())
                .filter(seed -> !seed.timedHere())
                .map(Evaluation::timedOn)
                .distinct()
                .toList();
        if (!others.isEmpty()) {
            notes.add("‡ Timed on another processor (%s). Score again, or evaluate --rescore, times it on this one."
                    .formatted(String.join(", ", others)));
        }
        notes.addAll(ErrorText.legend(rows.stream()
                .flatMap(row -> row.seeds().stream())
                .map(Evaluation::test)
                .toList()));
        return notes;
    }
}
