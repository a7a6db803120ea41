package transportbench.plot.field;

import java.awt.Color;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import transportbench.compare.ComparisonFindings;
import transportbench.field.ProfilePath;
import transportbench.plot.core.Theme;

/**
 * Determines which marks a contour figure's legend has to explain.
 *
 * @param contents the contents of the panels that are drawn
 */
record VisibleLegendItems(ContourView contourView, List<PanelContent> contents) {
    /** Returns the marks for the special colours that occur in the panels. It reads every cell. */
    static Set<LegendItem> colourMarks(List<PanelContent> contents) {
        Set<LegendItem> marks = EnumSet.noneOf(LegendItem.class);
        for (PanelContent content : contents) {
            boolean[] fluid = content.field().domain().fluid();
            float[] values = content.field().values();
            for (int cell = 0; cell < values.length; cell++) {
                if (!fluid[cell]) {
                    marks.add(LegendItem.BODY);
                } else if (!Float.isFinite(values[cell])) {
                    marks.add(LegendItem.INVALID);
                } else if (values[cell] <= 0 && content.scale().flagsNonPositive) {
                    marks.add(LegendItem.NOT_POSITIVE);
                }
            }
        }
        return marks;
    }

    /** Returns the marks that can appear without the contours being rebuilt. */
    static Set<LegendItem> possible(ContourData contours) {
        Set<LegendItem> marks = EnumSet.of(LegendItem.PROBE);
        marks.addAll(contours.colourMarks);
        if (contours.panelContents.get(0).scale().flagsNonPositive) {
            marks.add(LegendItem.NOT_POSITIVE);
        }
        if (contours.projection()
                .body(contours.comparison().reference().domain())
                .isPresent()) {
            marks.add(LegendItem.BODY);
        }
        if (contours.comparison().task().physics().kinetics().isPresent()
                || contours.comparison().task().fields().hasLevels()) {
            marks.add(LegendItem.PIN);
        }
        if (!contours.comparison().reference().samples().isEmpty()) {
            marks.add(LegendItem.SAMPLE);
        }
        Stream.of(LegendItem.values())
                .filter(mark -> mark.layer != null && contours.layers.contains(mark.layer))
                .forEach(marks::add);
        return marks;
    }

    /** Returns the marks that are currently on the panels. */
    List<LegendItem> current() {
        return possible(contourView.contours()).stream().filter(this::isShown).toList();
    }

    private boolean isShown(LegendItem mark) {
        boolean onReference = contents.stream().anyMatch(content -> content.flow() == 0);
        return switch (mark) {
            case INVALID, NOT_POSITIVE -> drawnColourMarks().contains(mark);
            case BODY, GRID -> true;
            case REFERENCE_SHOCK ->
                shockFindings().filter(findings -> !findings.fronts().isEmpty()).isPresent();
            case PREDICTED_SHOCK -> !shockColours().isEmpty();
            case WALL -> onReference;
            case CUT -> onReference || contourView.cutPath() instanceof ProfilePath.Drawn;
            case ISOLINES, STREAMLINES, HEAT_LINES, DISPLACEMENT ->
                contents.stream().anyMatch(content -> content.overlayLines().containsKey(mark.layer));
            case SAMPLE, PIN -> onReference && hasPoints(mark);
            case PROBE -> contourView.view().probe() != null;
        };
    }

    private Set<LegendItem> drawnColourMarks() {
        return contents.size() == contourView.contours().panelContents.size()
                ? contourView.contours().colourMarks
                : colourMarks(contents);
    }

    private boolean hasPoints(LegendItem mark) {
        return contourView.view().velocities().shown()
                && (mark == LegendItem.SAMPLE
                        || !contourView.view().velocities().pins().isEmpty());
    }

    private Optional<ComparisonFindings> shockFindings() {
        return new OverlayPainter(contourView).shockFindings();
    }

    /** Returns the colour of each run whose shock is drawn. */
    List<Color> shockColours() {
        return shockFindings().filter(findings -> !findings.inspections().isEmpty()).stream()
                .flatMap(findings -> contents.stream()
                        .map(content -> content.flow() - 1)
                        .distinct()
                        .filter(run -> run >= 0
                                && findings.inspections().get(run).fronts().stream()
                                        .anyMatch(front -> front.size() > 1))
                        .map(run -> Theme.seriesColour(
                                findings.comparison().predictions().get(run).colour())))
                .toList();
    }
}
