package transportbench.benchmark.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import transportbench.analysis.Metrics;
import transportbench.analysis.Scores;
import transportbench.base.Numbers;
import transportbench.io.Csv;
import transportbench.model.Models;
import transportbench.study.Leaderboard;
import transportbench.task.Task;
import transportbench.train.Run;

/**
 * One task's results.
 *
 * @param runs all that are done, with those that are in no table
 */
record Standing(Task task, Leaderboard board, List<Run> runs) {
    private static final List<ToDoubleFunction<Metrics>> METRICS =
            List.of(Metrics::relativeL2, Metrics::mae, Metrics::mse);

    /** Best first. */
    List<Leaderboard.Row> rows() {
        return board.rows();
    }

    Map<Entrant, double[]> errors() {
        return rows().stream()
                .collect(Collectors.toMap(
                        Entrant::of,
                        row -> row.seeds().stream()
                                .mapToDouble(seed -> seed.test().overall().relativeL2())
                                .toArray()));
    }

    String title() {
        return "Table %d: %s".formatted(Paper.table(task), task.title());
    }

    /** Marked if the paper lacks it. */
    String label(Leaderboard.Row row) {
        return Entrant.of(row).title() + (Models.named(row.manifest().model()).inPaper() ? "" : "*");
    }

    Optional<Metrics> inPaper(Leaderboard.Row row) {
        return Optional.ofNullable(Paper.errors(task).get(Entrant.of(row)));
    }

    /** The titles, then the rows. It has no time in it, so it is the same however the study was run. */
    List<List<String>> table() {
        List<List<String>> table = new ArrayList<>();
        table.add(List.of(
                "Model", "Seeds", "Relative L2", "MAE", "MSE", "Paper's relative L2", "Paper's MAE", "Paper's MSE"));
        for (Leaderboard.Row row : rows()) {
            table.add(Stream.of(
                            Stream.of(
                                    label(row),
                                    row.manifest().plainBaseline()
                                            ? ""
                                            : Integer.toString(row.seeds().size())),
                            spreads(row).map(Object::toString),
                            numbers(inPaper(row), Numbers::scientific))
                    .flatMap(Function.identity())
                    .toList());
        }
        floor().ifPresent(floor -> table.add(
                Stream.of(Stream.of("Noise floor", ""), numbers(floor(), Numbers::scientific), Stream.of("", "", ""))
                        .flatMap(Function.identity())
                        .toList()));
        return table;
    }

    /** Likewise, in plain numbers. */
    String csv() {
        Stream<List<String>> models = rows().stream()
                .map(row -> Stream.of(
                                Stream.of(
                                        row.manifest().model(),
                                        Boolean.toString(Entrant.of(row).fourier()),
                                        Integer.toString(row.seeds().size())),
                                spreads(row)
                                        .flatMap(spread -> Stream.of(spread.mean(), spread.deviation()))
                                        .map(Csv::number),
                                numbers(inPaper(row), Csv::number))
                        .flatMap(Function.identity())
                        .toList());
        Stream<List<String>> noise = floor().stream()
                .map(floor -> Stream.of(
                                Stream.of("noise-floor", "", ""),
                                numbers(floor(), Csv::number).flatMap(number -> Stream.of(number, "")),
                                Stream.of("", "", ""))
                        .flatMap(Function.identity())
                        .toList());
        return Csv.table(
                List.of(
                        "model",
                        "fourier",
                        "seeds",
                        "relative_l2",
                        "relative_l2_deviation",
                        "mae",
                        "mae_deviation",
                        "mse",
                        "mse_deviation",
                        "paper_relative_l2",
                        "paper_mae",
                        "paper_mse"),
                Stream.concat(models, noise));
    }

    Optional<Metrics> floor() {
        return board.floor().map(Scores::overall);
    }

    private static Stream<Leaderboard.Spread> spreads(Leaderboard.Row row) {
        return METRICS.stream()
                .map(metric ->
                        row.spread(seed -> metric.applyAsDouble(seed.test().overall())));
    }

    private static Stream<String> numbers(Optional<Metrics> metrics, DoubleFunction<String> text) {
        return METRICS.stream()
                .map(metric -> metrics.map(found -> text.apply(metric.applyAsDouble(found)))
                        .orElse(""));
    }
}
