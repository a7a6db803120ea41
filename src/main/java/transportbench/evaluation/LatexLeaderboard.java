package transportbench.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import transportbench.analysis.ErrorFormat;
import transportbench.analysis.PaperMetrics;
import transportbench.analysis.Scores;
import transportbench.base.Numbers;
import transportbench.io.AtomicFiles;

/**
 * Writes a leaderboard as tables for a paper. The baselines stand beneath the models and compete with them for the
 * bold type, and the noise floor is the last row.
 */
final class LatexLeaderboard {
    /** The titles of the ranking's columns that say what a model cost. */
    private static final List<String> COSTS = List.of("Size", "Training", "Prediction", "Device", "Seeds");

    private final Leaderboard board;
    private final List<Leaderboard.Row> rows;

    private LatexLeaderboard(Leaderboard board) {
        this.board = board;
        rows = board.rows().stream()
                .sorted(Comparator.comparing(LatexLeaderboard::isBaseline))
                .toList();
    }

    static String text(List<Leaderboard> boards) {
        return boards.stream()
                .map(board -> new LatexLeaderboard(board).tables())
                .collect(Collectors.joining("\n\n", "% These tables need \\usepackage{booktabs}.\n\n", "\n"));
    }

    private String tables() {
        List<String> parts = new ArrayList<>();
        parts.add(rows.stream()
                        .filter(row -> !row.names().isEmpty())
                        .map(row -> "% " + LatexText.of(name(row) + ": " + row.names()) + "\n")
                        .collect(Collectors.joining())
                + ranking().latex());
        if (board.fields().size() > 1) {
            parts.add(byField().latex());
        }
        parts.addAll(List.of(paperMetrics().latex(), costs().latex()));
        return String.join("\n\n", parts);
    }

    private BooktabsTable ranking() {
        List<BooktabsTable.Column> columns = new ArrayList<>(List.of(
                error("Error", ErrorFormat.PERCENT, scores -> scores.physical().relativeL2()),
                ranked("Of mean's", board::fractionOfMeanBaseline)));
        board.floor().ifPresent(floor -> columns.add(ranked("Above noise", board::aboveNoise)));
        List<String> notes = new ArrayList<>(footnotes("Error:"));
        if (rows.stream().anyMatch(row -> !Double.isNaN(residual(row)))) {
            columns.add(column("Residual", "%", row -> number(residual(row), ErrorFormat.PERCENT)));
            notes.add("Residual: the error of the conservation laws' residual, over the size of their terms.");
        }
        String fields =
                board.fields().size() == 1 ? LatexText.ofField(board.fields().get(0)) : "all fields";
        return scores("Relative $L_2$ error in physical units, over " + fields, columns, notes);
    }

    private BooktabsTable byField() {
        return scores(
                "Relative $L_2$ error of each field in physical units",
                board.fields().stream()
                        .map(field -> headed(
                                LatexText.ofField(field),
                                error(
                                        field,
                                        ErrorFormat.PERCENT,
                                        scores -> scores.physical().field(field))))
                        .toList(),
                List.of());
    }

    private BooktabsTable paperMetrics() {
        List<BooktabsTable.Column> columns = new ArrayList<>(List.of(
                headed(
                        "Relative $L_2$",
                        error(
                                "Relative L2",
                                ErrorFormat.FRACTION,
                                scores -> scores.overall().relativeL2())),
                error("MAE", ErrorFormat.SCIENTIFIC, scores -> scores.overall().mae()),
                error("MSE", ErrorFormat.SCIENTIFIC, scores -> scores.overall().mse())));
        boolean published =
                rows.stream().anyMatch(row -> row.publishedRelativeL2().isPresent());
        if (published) {
            columns.add(column(
                    "Published*",
                    "",
                    row -> number(row.publishedRelativeL2().orElse(Double.NaN), ErrorFormat.FRACTION)));
        }
        return scores(
                LatexText.of(ScoreTable.paperCaption(board).replace("The paper's", "The TransportBench paper's")),
                columns,
                published ? footnotes("*") : List.of());
    }

    private BooktabsTable costs() {
        List<String> notes = new ArrayList<>(List.of("Prediction: the time for one case on one thread."));
        rows.stream()
                .filter(row -> !row.timedOnThisProcessor())
                .map(row -> "‡ Timed on another processor (%s).".formatted(row.timedOn()))
                .distinct()
                .forEach(notes::add);
        return table(
                "Size and cost of the models",
                Stream.empty(),
                ScoreTable.all(board).get(0).columns().stream()
                        .filter(column -> COSTS.contains(column.title()))
                        .map(cost -> column(cost.title(), "", cost.text()))
                        .toList(),
                notes);
    }

    private BooktabsTable scores(String subject, List<BooktabsTable.Column> columns, List<String> ownNotes) {
        List<String> notes = new ArrayList<>(ownNotes);
        notes.add("The lowest error in each column is bold, baselines included.");
        board.floor()
                .ifPresent(
                        floor -> notes.add("Noise floor: " + StringUtils.uncapitalize(PaperMetrics.FLOOR_HELP) + "."));
        notes.addAll(footnotes("±", ErrorFormat.UNDEFINED, ErrorFormat.INFINITE));
        return table(
                subject + ", on the test cases", board.floor().stream().map(floor -> "Noise floor"), columns, notes);
    }

    private BooktabsTable table(
            String subject, Stream<String> lastRows, List<BooktabsTable.Column> columns, List<String> notes) {
        int models = (int) rows.stream().filter(row -> !isBaseline(row)).count();
        return new BooktabsTable(
                "%s: %s."
                        .formatted(
                                subject,
                                LatexText.of("%s (%s)"
                                        .formatted(
                                                AtomicFiles.fileName(
                                                        board.dataset().folder()),
                                                board.split()))),
                Stream.concat(rows.stream().map(this::name), lastRows).toList(),
                Set.copyOf(List.of(models, rows.size())),
                columns,
                Stream.concat(notes.stream(), footnotes("†").stream())
                        .map(note -> LatexText.of(note).replace("relative L2", "relative $L_2$"))
                        .toList());
    }

    /** Returns those of the leaderboard's footnotes that start with one of these marks. */
    private List<String> footnotes(String... marks) {
        return ScoreTable.footnotes(List.of(board)).stream()
                .filter(note -> Stream.of(marks).anyMatch(note::startsWith))
                .toList();
    }

    /** Returns the model's title, or the names of its runs if another row has the same title. */
    private String name(Leaderboard.Row row) {
        if (!row.splitVerified()) {
            return row.label() + "†";
        }
        String title = ModelTitles.of(row.manifest());
        boolean shared = rows.stream()
                        .filter(other -> other.splitVerified()
                                && ModelTitles.of(other.manifest()).equals(title))
                        .count()
                > 1;
        if (shared) {
            return row.label();
        }
        return title
                + (isBaseline(row) ? " baseline" : "")
                + (row.manifest().outcome().finished() ? "" : " (unfinished)");
    }

    private BooktabsTable.Column error(String title, ErrorFormat format, ToDoubleFunction<Scores> metric) {
        Function<Leaderboard.Row, Leaderboard.MeanAndDeviation> overSeeds =
                row -> row.overSeeds(seed -> metric.applyAsDouble(seed.test()));
        return new BooktabsTable.Column(
                LatexText.of(title),
                title.length(),
                format == ErrorFormat.PERCENT ? "%" : "",
                Stream.concat(
                                rows.stream().map(row -> overSeeds.apply(row).text(format)),
                                board.floor().stream().map(floor -> format.of(metric.applyAsDouble(floor))))
                        .map(text -> text.replace("%", ""))
                        .toList(),
                lowest(row -> overSeeds.apply(row).mean()));
    }

    private BooktabsTable.Column ranked(String title, ToDoubleFunction<Leaderboard.Row> fraction) {
        BooktabsTable.Column plain =
                column(title, "%", row -> number(fraction.applyAsDouble(row), ErrorFormat.PERCENT));
        return new BooktabsTable.Column(
                plain.heading(), plain.headingLength(), plain.unit(), plain.cells(), lowest(fraction));
    }

    /** Returns a column without bold cells, whose cell for the noise floor is empty. */
    private BooktabsTable.Column column(String title, String unit, Function<Leaderboard.Row, String> text) {
        return new BooktabsTable.Column(
                LatexText.of(title),
                title.length(),
                unit,
                Stream.concat(rows.stream().map(text), Stream.of("")).toList(),
                Set.of());
    }

    private static BooktabsTable.Column headed(String latex, BooktabsTable.Column column) {
        return new BooktabsTable.Column(latex, column.headingLength(), column.unit(), column.cells(), column.bold());
    }

    /** Returns the rows with the lowest value. Values that are printed alike are tied. */
    private Set<Integer> lowest(ToDoubleFunction<Leaderboard.Row> value) {
        double[] printed = rows.stream()
                .mapToDouble(value)
                .map(exact -> Numbers.rounded(exact, Numbers.DIGITS))
                .toArray();
        double best = Arrays.stream(printed).filter(Double::isFinite).min().orElse(Double.NaN);
        return IntStream.range(0, printed.length)
                .filter(row -> printed[row] == best)
                .boxed()
                .collect(Collectors.toSet());
    }

    private static String number(double value, ErrorFormat format) {
        return Double.isNaN(value) ? "" : format.of(value).replace("%", "");
    }

    private static double residual(Leaderboard.Row row) {
        return row.overSeeds(Evaluation::residual).mean();
    }

    private static boolean isBaseline(Leaderboard.Row row) {
        return row.manifest().isBaseline();
    }
}
