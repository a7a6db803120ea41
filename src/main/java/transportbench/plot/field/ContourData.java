package transportbench.plot.field;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import transportbench.compare.Comparison;
import transportbench.compare.view.ColourOptions;
import transportbench.compare.view.ColourRange;
import transportbench.compare.view.Layer;
import transportbench.compare.view.PanelOptions;
import transportbench.compare.view.ViewOptions;
import transportbench.field.Field;
import transportbench.field.Quantity;
import transportbench.plot.core.ColourScale;
import transportbench.plot.grid.Projection;
import transportbench.task.Task;

/**
 * The fields, colour scales and lines of one quantity of a comparison, ready to draw from any camera. Building this is
 * the slow part of a figure.
 */
public final class ContourData {
    /** The reference's field, then each prediction's. */
    public final List<Field> values;
    /** The pressure fields, in the same order as {@link #values}. */
    public final List<Field> pressures;

    public final List<PanelContent> panelContents;
    final List<Layer> layers;
    /** The legend entries for the special colours that occur in the fields. */
    final Set<LegendItem> colourMarks;

    final PanelContent.Heading errorHeading;
    public final ColourOptions.Shading shading;
    private final Comparison comparison;
    private final Quantity quantity;
    private final Projection projection;
    private final PanelOptions.Arrangement arrangement;
    private final ColourScale scale;
    private final String baseRunName;
    private final String wipeRunName;

    /** Builds the contours. They depend only on the view's field, style, panels and layers. */
    public ContourData(Comparison comparison, ViewOptions view) {
        Task task = comparison.task();
        this.comparison = comparison;
        quantity = task.fields().named(view.field());
        projection =
                Projection.of(comparison.reference().domain(), view.panels().layout());
        values = comparison.fields(quantity);
        Quantity pressure = task.fields().named(task.physics().pressureField());
        pressures = pressure.equals(quantity) ? values : comparison.fields(pressure);
        ContourPanelBuilder builder = new ContourPanelBuilder(comparison, view, projection, values);
        panelContents = builder.contents();
        layers = view.layers();
        colourMarks = VisibleLegendItems.colourMarks(panelContents);
        errorHeading = builder.errorRow().heading();
        arrangement = builder.arrangement();
        scale = builder.scale();
        baseRunName = builder.runName(builder.baseFlow);
        wipeRunName = builder.runName(builder.wipeFlow);
        shading = arrangement == PanelOptions.Arrangement.WINNERS
                ? ColourOptions.Shading.CELLS
                : view.style().shading();
    }

    public Comparison comparison() {
        return comparison;
    }

    public Quantity quantity() {
        return quantity;
    }

    public Projection projection() {
        return projection;
    }

    /** Returns the arrangement that is drawn, which is side by side if the requested one is impossible. */
    public PanelOptions.Arrangement arrangement() {
        return arrangement;
    }

    /** Returns the number of panels. They are indexed along the upper row and then the lower. */
    public int panelCount() {
        return arrangement == PanelOptions.Arrangement.WIPE ? 1 : panelContents.size();
    }

    /** Returns the colour range of the value panels. */
    public ColourRange limits() {
        return scale.limits();
    }

    public boolean logarithmic() {
        return scale.logarithmic;
    }

    /**
     * Returns the name of the run that errors are measured against, which is also on the left of a wipe. It is empty
     * for the reference.
     */
    public String baseRunName() {
        return baseRunName;
    }

    /** Returns the name of the run on the right of a wipe. */
    public String wipeRunName() {
        return wipeRunName;
    }

    /** Returns the colour range of the first error panel, if there is one. */
    public Optional<ColourRange> errorLimits() {
        return panelContents.stream()
                .filter(content -> content.row() == 1)
                .map(content -> content.scale().limits())
                .findFirst();
    }
}
