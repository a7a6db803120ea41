package transportbench.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import transportbench.base.ProgressMonitor;
import transportbench.cli.options.TrustArguments;
import transportbench.evaluation.DistributionScorer;
import transportbench.evaluation.DistributionTable;
import transportbench.evaluation.EvaluationJson;
import transportbench.evaluation.Leaderboard;
import transportbench.evaluation.LeaderboardBuilder;
import transportbench.evaluation.LeaderboardColumn;
import transportbench.evaluation.LeaderboardExport;
import transportbench.evaluation.LoadTable;
import transportbench.evaluation.ScoreTable;
import transportbench.io.Json;
import transportbench.io.OutputPaths;
import transportbench.run.Run;

@Command(name = "evaluate", description = "Score runs on their test cases, and rank them beside the baselines.")
final class EvaluateCommand extends Subcommand {
    @Parameters(paramLabel = "RUN", arity = "1..*", description = "Runs' folders.")
    private List<Path> folders;

    @Option(names = "--json", description = "Print JSON: a list with an entry per run.")
    private boolean json;

    @Option(names = "--field", paramLabel = "NAME", description = "Give the tables' errors for one learned field.")
    private @Nullable String field;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Also write the leaderboards as .csv, .md, or .tex with booktabs rules.")
    private @Nullable Path file;

    @Option(names = "--force", description = "Replace that file if it exists.")
    private boolean overwrite;

    @Option(names = "--rescore", description = "Disregard the scores that the runs keep, and replace them.")
    private boolean rescore;

    @Mixin
    private TrustArguments trust;

    @Override
    public Integer call() {
        folders.forEach(trust::applyTo);
        Optional<LeaderboardExport> format = Optional.ofNullable(file).map(LeaderboardExport::of);
        List<Leaderboard> boards = new LeaderboardBuilder()
                .rank(folders.stream().map(Run::open).toList(), rescore, ProgressMonitor.NONE, failure -> {
                    throw failure;
                });
        if (boards.size() > 1) {
            err().printf(
                            "warning: these runs differ in data, split or normalisation, so they stand in %d separate leaderboards.%n",
                            boards.size());
        }
        if (file != null) {
            String table = format.orElseThrow().text(restrictToField(boards));
            OutputPaths.writeFile(file, overwrite, temporary -> Files.writeString(temporary, table));
        }
        out().println(
                        json
                                ? Json.text(EvaluationJson.entries(boards, folders, rescore))
                                : text(restrictToField(boards)));
        return 0;
    }

    private List<Leaderboard> restrictToField(List<Leaderboard> boards) {
        return boards.stream()
                .map(board -> field == null ? board : board.restrictedTo(field))
                .toList();
    }

    private String text(List<Leaderboard> boards) {
        List<String> parts = new ArrayList<>();
        for (Leaderboard board : boards) {
            for (ScoreTable table : ScoreTable.all(board)) {
                parts.addAll(List.of(table.caption(), table(board.rows(), table.columns())));
                table.floor().ifPresent(parts::add);
            }
            LoadTable.columns(board)
                    .ifPresent(columns -> parts.addAll(List.of(LoadTable.CAPTION, table(board.rows(), columns))));
            new DistributionScorer()
                    .table(board, rescore, ProgressMonitor.NONE)
                    .ifPresent(table -> parts.addAll(
                            List.of(DistributionTable.CAPTION, table(table.rows(), DistributionTable.COLUMNS))));
            parts.add(board.artifactCaption());
            LeaderboardColumn.artifacts(board).forEach(columns -> parts.add(table(board.rows(), columns)));
        }
        parts.add(String.join(System.lineSeparator(), ScoreTable.footnotes(boards)));
        return String.join(System.lineSeparator().repeat(2), parts);
    }

    private static <R> String table(List<R> rows, List<LeaderboardColumn<R>> columns) {
        return TextTable.of(LeaderboardColumn.text(rows, columns));
    }
}
