package transportbench.study;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import transportbench.analysis.Metrics;
import transportbench.analysis.Scores;
import transportbench.base.Names;
import transportbench.io.Csv;
import transportbench.io.Disk;

/** Leaderboards as a file. Names stay text in each format. */
public enum TableFile {
    CSV("CSV", "csv"),
    MARKDOWN("Markdown", "md"),
    LATEX("LaTeX", "tex");

    private static final Map<String, String> LATEX_WORDS = Map.of(
            "\\",
            "\\textbackslash{}",
            "^",
            "\\textasciicircum{}",
            "~",
            "\\textasciitilde{}",
            "<",
            "\\textless{}",
            ">",
            "\\textgreater{}",
            "|",
            "\\textbar{}",
            "±",
            "$\\pm$",
            "†",
            "\\dag{}",
            "[",
            "{[}",
            "*",
            "{*}");

    private final String title;
    private final String extension;

    TableFile(String title, String extension) {
        this.title = title;
        this.extension = extension;
    }

    public String title() {
        return title;
    }

    public String extension() {
        return extension;
    }

    public static TableFile of(Path file) {
        return Names.byExtension(file, List.of(values()), TableFile::extension);
    }

    /** With the errors that {@code part} picks. */
    public String text(List<Leaderboard> boards, Function<Scores, Metrics> part) {
        if (this == CSV) {
            return csv(boards, part);
        }
        List<String> parts = new ArrayList<>();
        for (Leaderboard board : boards) {
            List<List<String>> cells = Column.text(board.rows(), Column.all(part));
            parts.add(escape(board.caption() + "."));
            parts.add(this == MARKDOWN ? markdown(cells) : latex(cells));
            board.floorNote(part).map(this::escape).ifPresent(parts::add);
        }
        Leaderboard.footnotes(boards).stream().map(this::escape).forEach(parts::add);
        return String.join("\n\n", parts) + "\n";
    }

    private String markdown(List<List<String>> cells) {
        List<String> lines = new ArrayList<>(
                cells.stream().map(row -> "| " + joined(row, " | ") + " |").toList());
        lines.add(1, "|" + " --- |".repeat(cells.get(0).size()));
        return String.join("\n", lines);
    }

    /** Of the titles, then the rows. */
    public static String latex(List<List<String>> cells) {
        List<String> lines = new ArrayList<>(
                cells.stream().map(row -> LATEX.joined(row, " & ") + " \\\\").toList());
        lines.add(1, "\\hline");
        return "\\begin{tabular}{l" + "r".repeat(cells.get(0).size() - 2) + "l}\n\\hline\n" + String.join("\n", lines)
                + "\n\\hline\n\\end{tabular}";
    }

    private String joined(List<String> row, String separator) {
        return row.stream().map(this::escape).collect(Collectors.joining(separator));
    }

    private String escape(String text) {
        String line = text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ").strip();
        if (this == MARKDOWN) {
            return line.replaceAll("[\\\\`*_\\[\\]<>|&~$#!@]|^[-+=]|:(?=//)", "\\\\$0");
        }
        return line.codePoints()
                .mapToObj(Character::toString)
                .map(each -> LATEX_WORDS.getOrDefault(each, "{}$&#_%".contains(each) ? "\\" + each : each))
                .collect(Collectors.joining());
    }

    /** Plain numbers, and all boards in one table. */
    private static String csv(List<Leaderboard> boards, Function<Scores, Metrics> part) {
        Map<String, ToDoubleFunction<Leaderboard.Row>> numbers = new LinkedHashMap<>();
        numbers.put("seeds", row -> row.seeds().size());
        numbers.put(
                "relative_l2",
                row -> row.spread(seed -> part.apply(seed.test()).relativeL2()).mean());
        numbers.put(
                "relative_l2_deviation",
                row -> row.spread(seed -> part.apply(seed.test()).relativeL2()).deviation());
        numbers.put(
                "mae", row -> row.spread(seed -> part.apply(seed.test()).mae()).mean());
        numbers.put(
                "mse", row -> row.spread(seed -> part.apply(seed.test()).mse()).mean());
        numbers.put(
                "conservation_residual", row -> row.spread(Evaluation::residual).mean());
        numbers.put("paper_relative_l2_on_other_data", row -> row.paperFigure().orElse(Double.NaN));
        numbers.put(
                "parameters", row -> row.verified() ? (double) row.manifest().parameters() : Double.NaN);
        numbers.put("training_seconds", Leaderboard.Row::trainingSeconds);
        numbers.put(
                "prediction_seconds",
                row -> row.spread(Evaluation::predictionSeconds).mean());
        return Csv.table(
                Stream.concat(
                                Stream.of("leaderboard", "dataset", "model", "runs", "split_verified"),
                                numbers.keySet().stream())
                        .toList(),
                boards.stream()
                        .flatMap(board -> board.rows().stream()
                                .map(row -> Stream.concat(
                                                Stream.<Object>of(
                                                        boards.indexOf(board),
                                                        Csv.text(Disk.name(
                                                                board.dataset().folder())),
                                                        Csv.text(row.manifest().model()),
                                                        Csv.text(row.names()),
                                                        row.verified()),
                                                numbers.values().stream()
                                                        .map(number -> Csv.number(number.applyAsDouble(row))))
                                        .toList())));
    }
}
