package transportbench.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import transportbench.analysis.Metrics;
import transportbench.analysis.Scores;
import transportbench.base.Numbers;
import transportbench.field.Quantity;
import transportbench.io.Json;
import transportbench.model.Models;
import transportbench.study.Column;
import transportbench.study.Evaluation;
import transportbench.study.Leaderboard;
import transportbench.study.Ranker;
import transportbench.tensor.Device;
import transportbench.train.Run;
import transportbench.train.RunManifest;

@Command(name = "evaluate", description = "Score runs on their test cases, and rank them beside the baselines.")
final class EvaluateCommand extends Subcommand {
    @Parameters(paramLabel = "RUN", arity = "1..*", description = "Runs' folders.")
    private List<Path> folders;

    @Option(names = "--json", description = "Print JSON: a list with an entry per run.")
    private boolean json;

    @Option(names = "--field", paramLabel = "NAME", description = "Give the table's errors for one learned field.")
    private @Nullable String field;

    /** Test scores, in the JSON output. */
    record Test(
            double mae,
            double mse,
            double relativeL2,
            String space,
            String relativeL2Space,
            int cases,
            Map<String, Metrics> fields) {
        static Test of(Scores scores, RunManifest run) {
            Metrics overall = scores.overall();
            return new Test(
                    overall.mae(),
                    overall.mse(),
                    overall.relativeL2(),
                    "normalised",
                    run.normaliser().physicalL2() ? "physical" : "normalised",
                    run.split().test().size(),
                    scores.fields());
        }
    }

    /** The relative L2 over the runs that differ only by seed, in the JSON output. */
    record Seeds(int count, double relativeL2Mean, @Nullable Double relativeL2Deviation) {}

    /** One run, in the JSON output. Only runs with the same {@code leaderboard} can be ranked together. */
    record Entry(
            String run,
            String model,
            long parameters,
            Device device,
            long seed,
            boolean finished,
            double trainingSeconds,
            double predictionSeconds,
            Test test,
            int leaderboard,
            Seeds seeds,
            Map<String, Metrics> baselines,
            @Nullable Test noiseFloor,
            @Nullable Double paperRelativeL2OnOtherData) {}

    @Override
    public Integer call() {
        List<Leaderboard> boards = new Ranker()
                .rank(folders.stream().map(Run::open).toList(), failure -> {
                    throw failure;
                });
        if (boards.size() > 1) {
            err().printf(
                            "warning: these runs differ in data, split or normalisation, so they stand in %d separate leaderboards.%n",
                            boards.size());
        }
        out().println(json ? Json.text(entries(boards)) : text(boards));
        return 0;
    }

    private String text(List<Leaderboard> boards) {
        List<String> parts = new ArrayList<>();
        Function<Scores, Metrics> part = scores -> field == null ? scores.overall() : scores.field(field);
        List<Column> columns = Column.all(part);
        for (Leaderboard board : boards) {
            List<List<String>> table =
                    new ArrayList<>(List.of(columns.stream().map(Column::title).toList()));
            board.rows()
                    .forEach(row -> table.add(columns.stream()
                            .map(column -> column.text().apply(row))
                            .toList()));
            parts.addAll(List.of(
                    board.caption() + ", over " + Objects.requireNonNullElse(field, "all fields"),
                    TextTable.of(table)));
            board.floorNote(part).ifPresent(parts::add);
            parts.add(byField(board));
        }
        parts.add(Column.PAPER_NOTE);
        return String.join(System.lineSeparator().repeat(2), parts);
    }

    private static String byField(Leaderboard board) {
        List<String> titles = new ArrayList<>(List.of("Relative L2 of"));
        board.rows()
                .forEach(row -> titles.add(
                        row.names().isEmpty() ? Models.title(row.manifest().model()) : row.names()));
        board.floor().ifPresent(floor -> titles.add("Noise floor"));
        List<List<String>> table = new ArrayList<>(List.of(titles));
        for (Quantity field : board.dataset().task().fields()) {
            ToDoubleFunction<Scores> error =
                    scores -> scores.field(field.name()).relativeL2();
            DoubleStream errors = DoubleStream.concat(
                    board.rows().stream()
                            .mapToDouble(row -> row.spread(seed -> error.applyAsDouble(seed.test()))
                                    .mean()),
                    board.floor().stream().mapToDouble(error));
            table.add(Stream.concat(Stream.of(field.name()), errors.mapToObj(Numbers::scientific))
                    .toList());
        }
        return TextTable.of(table);
    }

    private List<Entry> entries(List<Leaderboard> boards) {
        Map<Path, Entry> entries = new HashMap<>();
        for (Leaderboard board : boards) {
            Map<String, Metrics> baselines = new TreeMap<>();
            board.rows().stream()
                    .filter(row -> row.manifest().protocol().epochs() == 0)
                    .forEach(row -> baselines.put(
                            row.manifest().model(), row.seeds().get(0).test().overall()));
            for (Leaderboard.Row row : board.rows()) {
                for (Evaluation seed : row.seeds()) {
                    Optional.ofNullable(seed.folder())
                            .ifPresent(folder -> entries.put(
                                    folder, entry(seed, row, boards.indexOf(board), baselines, board.floor())));
                }
            }
        }
        return folders.stream().map(entries::get).toList();
    }

    private static Entry entry(
            Evaluation evaluation,
            Leaderboard.Row row,
            int board,
            Map<String, Metrics> baselines,
            Optional<Scores> floor) {
        RunManifest run = evaluation.manifest();

        Leaderboard.Spread spread = row.relativeL2();
        return new Entry(
                String.valueOf(evaluation.folder()),
                run.model(),
                run.parameters(),
                run.compute().device(),
                run.seed(),
                run.outcome().finished(),
                run.outcome().seconds(),
                evaluation.predictionSeconds(),
                Test.of(evaluation.test(), run),
                board,
                new Seeds(row.seeds().size(), spread.mean(), row.seeds().size() > 1 ? spread.deviation() : null),
                baselines,
                floor.map(scores -> Test.of(scores, run)).orElse(null),
                row.paperFigure().orElse(null));
    }
}
