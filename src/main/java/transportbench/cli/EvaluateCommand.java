package transportbench.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
import transportbench.io.Disk;
import transportbench.io.Json;
import transportbench.study.Column;
import transportbench.study.DistributionScorer;
import transportbench.study.DistributionTable;
import transportbench.study.Leaderboard;
import transportbench.study.Ranker;
import transportbench.study.TableFile;
import transportbench.train.Run;

@Command(name = "evaluate", description = "Score runs on their test cases, and rank them beside the baselines.")
final class EvaluateCommand extends Subcommand {
    @Parameters(paramLabel = "RUN", arity = "1..*", description = "Runs' folders.")
    private List<Path> folders;

    @Option(names = "--json", description = "Print JSON: a list with an entry per run.")
    private boolean json;

    @Option(names = "--field", paramLabel = "NAME", description = "Give the table's errors for one learned field.")
    private @Nullable String field;

    @Option(names = "--out", paramLabel = "FILE", description = "Also write the leaderboards as .csv, .md or .tex.")
    private @Nullable Path file;

    @Option(names = "--force", description = "Replace that file if it exists.")
    private boolean overwrite;

    @Override
    public Integer call() {
        Optional<TableFile> format = Optional.ofNullable(file).map(TableFile::of);
        List<Leaderboard> boards = new Ranker()
                .rank(folders.stream().map(Run::open).toList(), failure -> {
                    throw failure;
                });
        if (boards.size() > 1) {
            err().printf(
                            "warning: these runs differ in data, split or normalisation, so they stand in %d separate leaderboards.%n",
                            boards.size());
        }
        if (file != null) {
            String table = format.orElseThrow().text(boards, this::part);
            Disk.writeOutput(file, overwrite, temporary -> Files.writeString(temporary, table));
        }
        out().println(json ? Json.text(EvaluationJson.entries(boards, folders)) : text(boards));
        return 0;
    }

    private Metrics part(Scores scores) {
        return field == null ? scores.overall() : scores.field(field);
    }

    private String text(List<Leaderboard> boards) {
        List<String> parts = new ArrayList<>();

        List<Column<Leaderboard.Row>> columns = Column.all(this::part);
        for (Leaderboard board : boards) {
            parts.addAll(List.of(
                    board.caption() + ", over " + Objects.requireNonNullElse(field, "all fields"),
                    table(board.rows(), columns)));
            board.floorNote(this::part).ifPresent(parts::add);
            parts.add(byField(board));
            new DistributionScorer()
                    .table(board)
                    .ifPresent(table -> parts.addAll(
                            List.of(DistributionTable.CAPTION, table(table.rows(), DistributionTable.COLUMNS))));
            parts.add(board.artifactCaption());
            Column.artifacts(board).forEach(figures -> parts.add(table(board.rows(), figures)));
        }
        parts.addAll(Leaderboard.footnotes(boards));
        return String.join(System.lineSeparator().repeat(2), parts);
    }

    private static <R> String table(List<R> rows, List<Column<R>> columns) {
        return TextTable.of(Column.text(rows, columns));
    }

    private static String byField(Leaderboard board) {
        List<String> titles = new ArrayList<>(List.of("Relative L2 of"));
        board.rows().forEach(row -> titles.add(row.label()));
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
}
