package transportbench.ui.export;

import java.util.EnumSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.compare.Comparison;
import transportbench.compare.ComparisonFindings;
import transportbench.compare.DistributionCache;
import transportbench.compare.view.ColourRange;
import transportbench.compare.view.Layer;
import transportbench.compare.view.ViewOptions;
import transportbench.field.Bounds;
import transportbench.plot.field.ContourData;
import transportbench.plot.journal.JournalComposer;
import transportbench.plot.journal.JournalFigure;
import transportbench.plot.journal.JournalFormat;
import transportbench.plot.journal.JournalOptions;
import transportbench.plot.journal.JournalPart;
import transportbench.plot.journal.PrintLength;
import transportbench.plot.journal.ViewLimits;
import transportbench.plot.page.ComparisonFigures;

/**
 * What the user has entered in the dialog, as typed. A blank range is fitted to the field, and a blank zoom shows the
 * whole domain.
 */
record JournalRequest(
        String width,
        String height,
        Set<JournalPart> parts,
        String range,
        String errorRange,
        String zoom,
        JournalFormat format,
        String dpi) {
    /** The figure that a request gives, and the command that writes the same file. */
    record Result(JournalFigure figure, JournalFormat format, int dpi, ViewOptions view, PlotCommandLine command) {}

    /** Returns the request that reproduces a view. */
    static JournalRequest of(ComparisonFigures shown) {
        ViewOptions view = shown.view();
        Bounds domain = shown.contours().projection().bounds();
        Bounds region = view.camera().window(domain);
        ColourRange lock = view.style().lock();
        Set<JournalPart> parts = JournalPart.shownIn(shown);
        parts.retainAll(possibleParts(shown));
        // The distributions would crowd a column, so they are included only if the user has chosen their points.
        if (view.velocities().pins().isEmpty()) {
            parts.removeAll(Set.of(JournalPart.VELOCITY, JournalPart.LEVELS));
        }
        return new JournalRequest(
                JournalOptions.DEFAULT_WIDTH,
                JournalOptions.DEFAULT_HEIGHT,
                parts,
                // The window ignores a locked range that a log scale cannot show.
                shown.contours().limits().equals(lock) ? PlotCommandLine.text(lock) : "",
                view.panels().sharedErrors()
                        ? PlotCommandLine.text(view.panels().errorLock())
                        : "",
                view.camera().zoom() == 1
                        ? ""
                        : String.join(
                                ",",
                                edge(region.left(), region.width()),
                                edge(region.right(), region.width()),
                                edge(region.bottom(), region.height()),
                                edge(region.top(), region.height())),
                JournalFormat.PDF,
                Integer.toString(JournalFormat.DEFAULT_DPI));
    }

    /** Rounds an edge of a region to a thousandth of the region's extent. */
    private static String edge(double value, double extent) {
        double step = Math.pow(10, Math.floor(Math.log10(extent)) - 3);
        return Numbers.plain(step * Math.round(value / step));
    }

    /** Returns the parts that the comparison has, without those that would score every case. */
    static Set<JournalPart> possibleParts(ComparisonFigures shown) {
        Comparison comparison = shown.comparison();
        Set<JournalPart> parts = EnumSet.of(JournalPart.CONTOURS, JournalPart.WALL, JournalPart.CUT);
        if (shown.contours().values.size() > 1 && comparison.spec().hasReference()) {
            parts.add(JournalPart.SPECTRUM);
        }
        if (comparison.task().physics().kinetics().isPresent()) {
            parts.add(JournalPart.VELOCITY);
        }
        if (comparison.task().fields().hasLevels()) {
            parts.add(JournalPart.LEVELS);
        }
        if (comparison.predictions().stream()
                .anyMatch(prediction -> !prediction.history().isEmpty())) {
            parts.add(JournalPart.LOSS);
        }
        return parts;
    }

    /** Composes the figure, which may take a second. It throws an error that names the first value that is wrong. */
    Result compose(ComparisonFigures shown, DistributionCache distributions) {
        Comparison comparison = shown.comparison();
        PrintLength pageWidth = PrintLength.parse("The width", width);
        PrintLength maxHeight = PrintLength.parse("The height", height);
        long resolution = Numbers.parseLong("The resolution", dpi);
        JournalFormat.requireResolution(resolution);
        ColourRange lock = range.isBlank() ? null : ViewLimits.range("The colour range", range);
        ColourRange errorLock = errorRange.isBlank() ? null : ViewLimits.range("The errors' range", errorRange);
        Bounds domain = shown.contours().projection().bounds();
        Bounds region = zoom.isBlank() ? domain : ViewLimits.region("The zoom", zoom, domain);
        ViewOptions view = shown.view().locked(lock, errorLock);
        if (errorLock != null && !view.panels().sharedErrors()) {
            throw new UserException("Each error panel has its own range in this view; clear the errors' range.");
        }
        ContourData contours = view.equals(shown.view()) ? shown.contours() : new ContourData(comparison, view);
        if (lock != null) {
            ViewLimits.requireShown(lock, contours);
        }
        // The window may still be finding the shocks or recovering the distribution.
        ComparisonFigures figures = new ComparisonFigures(
                contours,
                view,
                view.layers().contains(Layer.SHOCKS)
                        ? shown.findings().or(() -> Optional.of(ComparisonFindings.of(comparison)))
                        : shown.findings(),
                parts.contains(JournalPart.VELOCITY)
                        ? shown.recovered().or(() -> distributions.recover(comparison))
                        : Optional.empty());
        JournalOptions options = new JournalOptions(pageWidth, maxHeight, parts, OptionalInt.empty(), region);
        return new Result(
                new JournalComposer(figures, options).compose(),
                format,
                (int) resolution,
                view,
                new PlotCommandLine(figures, this));
    }
}
