package transportbench.ui.export;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;
import transportbench.base.EnumNames;
import transportbench.base.Numbers;
import transportbench.compare.ComparisonSpec;
import transportbench.compare.view.ChartOptions;
import transportbench.compare.view.ColourOptions;
import transportbench.compare.view.ColourRange;
import transportbench.compare.view.PanelOptions;
import transportbench.compare.view.ProfileSelection;
import transportbench.compare.view.VelocityViewOptions;
import transportbench.compare.view.ViewOptions;
import transportbench.field.Grid;
import transportbench.plot.grid.Projection;
import transportbench.plot.journal.JournalFormat;
import transportbench.plot.journal.JournalOptions;
import transportbench.plot.journal.JournalPart;
import transportbench.plot.page.ComparisonFigures;

/**
 * The {@code plot} command that writes the dialog's figure. It names the runs and gives the view as options. If the view
 * has a setting that no option sets, it reads a saved comparison instead.
 */
record PlotCommandLine(ComparisonFigures figures, JournalRequest request) {
    /** Returns a range as an option's value, with all its digits, or an empty text for none. */
    static String text(@Nullable ColourRange range) {
        return range == null ? "" : exact(range.low()) + "," + exact(range.high());
    }

    private static String exact(double value) {
        String rounded = Numbers.plain(value);
        return Double.parseDouble(rounded) == value ? rounded : Double.toString(value);
    }

    /** Returns whether the command needs the view as a saved comparison. */
    boolean needsSavedComparison() {
        ViewOptions view = figures.view();
        ProfileSelection lines = view.lines();
        ComparisonSpec spec = figures.comparison().spec();
        return Stream.of(
                        spec.whatIf() != null,
                        lines.drawn() != null,
                        !lines.measured().isEmpty(),
                        Stream.of(lines.wallChart(), lines.cutChart())
                                .anyMatch(chart -> !chart.withRange(null).equals(ChartOptions.DEFAULT)),
                        !view.panels().sharedErrors(),
                        view.style().lock() != null && view.style().range() != ColourOptions.DEFAULT.range(),
                        view.panels().arrangement() != PanelOptions.Arrangement.SIDE_BY_SIDE,
                        (has(JournalPart.VELOCITY) || has(JournalPart.LEVELS)) && view.probe() != null)
                .anyMatch(unset -> unset);
    }

    /** Returns the command's words, after the program's name. */
    List<String> words(Path savedComparison, Path out) {
        List<String> words = new ArrayList<>(List.of("plot"));
        if (needsSavedComparison()) {
            words.add(savedComparison.toString());
        } else {
            addComparison(words);
            addContours(words);
            addProfiles(words);
            addVelocities(words);
            addLevels(words);
        }
        words.addAll(List.of("--journal", "--width", compact(request.width())));
        add(words, "--height", compact(request.height()), JournalOptions.DEFAULT_HEIGHT);
        // With a saved comparison, the zoom is always given, since the saved camera would apply otherwise.
        add(words, "--zoom", request.zoom().isBlank() && needsSavedComparison() ? "1" : compact(request.zoom()), "");
        add(
                words,
                "--part",
                request.parts().stream().sorted().map(EnumNames::of).collect(Collectors.joining(",")),
                needsSavedComparison() ? "" : "contours,wall,cut");
        add(words, "--dpi", request.dpi().strip(), Integer.toString(JournalFormat.DEFAULT_DPI));
        words.addAll(List.of("--out", out.toString()));
        return words;
    }

    /** Returns the command for this system's shell. On Windows, that is PowerShell. */
    String text(Path savedComparison, Path out) {
        return words(savedComparison, out).stream()
                .map(word -> quoted(word, SystemUtils.IS_OS_WINDOWS))
                .collect(Collectors.joining(" ", "transportbench ", ""));
    }

    static String quoted(String word, boolean powerShell) {
        if (powerShell) {
            return word.matches("[\\w./:\\\\-]+") ? word : "'" + word.replaceAll("['‘’‚‛]", "$0$0") + "'";
        }
        return word.matches("[\\w./,:+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    private void addComparison(List<String> words) {
        ComparisonSpec spec = figures.comparison().spec();
        if (spec.runs().isEmpty() || !spec.runs().get(0).dataset().equals(spec.dataset())) {
            words.add(spec.dataset().folder().toString());
        }
        spec.runs().forEach(run -> words.add(run.folder().toString()));
        add(words, "--case", Integer.toString(spec.index()), "");
        add(words, "--epoch", Integer.toString(spec.epoch()), "0");
        add(words, "--field", figures.view().field(), "");
    }

    private void addContours(List<String> words) {
        ColourOptions style = figures.view().style();
        PanelOptions panels = figures.view().panels();
        add(words, "--colours", style.map(), ColourOptions.DEFAULT.map());
        add(words, "--scale", style.scale(), ColourOptions.DEFAULT.scale());
        add(words, "--shading", style.shading(), ColourOptions.DEFAULT.shading());
        add(
                words,
                "--range",
                style.lock() == null ? EnumNames.of(style.range()) : text(style.lock()),
                EnumNames.of(ColourOptions.DEFAULT.range()));
        add(words, "--errors", panels.errors(), PanelOptions.DEFAULT.errors());
        add(words, "--error-range", text(panels.errorLock()), "");
        add(words, "--against", figures.contours().baseRunName(), "");
        add(
                words,
                "--layers",
                figures.view().layers().stream().map(EnumNames::of).collect(Collectors.joining(",")),
                "");
        if (figures.contours().projection() instanceof Projection.Unrolled) {
            words.add("--unrolled");
        }
    }

    private void addProfiles(List<String> words) {
        ProfileSelection lines = figures.view().lines();
        add(words, "--wall", lines.wall() == 0 ? "" : figures.wallPath().title(), "");
        add(words, "--cut", lines.cut() == 0 ? "" : figures.cutPath().title(), "");
        add(words, "--wall-load", figures.wallLoad().map(EnumNames::of).orElse(""), "");
        add(words, "--wall-zoom", zoomOf(lines.wallChart()), "");
        add(words, "--cut-zoom", zoomOf(lines.cutChart()), "");
    }

    private void addLevels(List<String> words) {
        Grid grid = figures.comparison().dataset().grid();
        figures.view().velocities().pins().stream()
                .filter(pin -> has(JournalPart.LEVELS))
                .map(pin -> grid.position(pin.cell(grid)))
                .forEach(place -> add(words, "--at", exact(place.getX()) + "," + exact(place.getY()), ""));
    }

    private void addVelocities(List<String> words) {
        if (!has(JournalPart.VELOCITY)) {
            return;
        }
        VelocityViewOptions velocities = figures.view().velocities();
        add(words, "--velocity", velocities.function(), VelocityViewOptions.HIDDEN.function());
        add(words, "--section", velocities.section(), VelocityViewOptions.HIDDEN.section());
        velocities.pins().forEach(pin -> add(words, "--at", exact(pin.x()) + "," + exact(pin.y()), ""));
        figures.comparison()
                .spec()
                .samples()
                .forEach(samples -> add(words, "--samples", samples.folder().toString(), ""));
        if (velocities.onLogScale()) {
            words.add("--velocity-log");
        }
    }

    private static String zoomOf(ChartOptions chart) {
        return chart.range() == null
                ? ""
                : exact(chart.range().from()) + "," + exact(chart.range().to());
    }

    private boolean has(JournalPart part) {
        return request.parts().contains(part);
    }

    private static String compact(String typed) {
        return StringUtils.deleteWhitespace(typed);
    }

    private static void add(List<String> words, String option, Enum<?> value, Enum<?> usual) {
        add(words, option, EnumNames.of(value), EnumNames.of(usual));
    }

    private static void add(List<String> words, String option, String value, String usual) {
        if (!value.equals(usual)) {
            // A value that starts like an option is joined to its own.
            words.addAll(value.startsWith("-") ? List.of(option + "=" + value) : List.of(option, value));
        }
    }
}
