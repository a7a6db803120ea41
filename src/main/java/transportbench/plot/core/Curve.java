package transportbench.plot.core;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Stroke;
import java.util.List;
import org.jspecify.annotations.Nullable;
import transportbench.compare.Comparison;
import transportbench.model.uncertainty.Band;

/**
 * One curve of a {@link LineChart}. A NaN leaves a gap.
 *
 * @param band the interval around each value, which is shaded around a line and drawn as a bar through a dot
 */
public record Curve(
        String label,
        Color colour,
        Style style,
        double[] x,
        double[] y,
        @Nullable Ends band) {
    /** The lower and upper ends of the intervals. */
    public record Ends(double[] low, double[] high) {}

    /** Accurate predictions overlap, so each one after the first has its own dash pattern. */
    private static final List<Style> PREDICTION_STYLES = List.of(
            Style.SOLID,
            Style.dashed(1.6f, 5, 4, true),
            Style.dashed(1.6f, 9, 3, true),
            Style.dashed(1.6f, 3, 2, true),
            Style.dashed(1.6f, 12, 5, true),
            Style.dashed(1.6f, 6, 2, true));

    /**
     * The style in which a curve is drawn.
     *
     * @param line true for a line, false for dots
     * @param inLegend whether the curve appears in the legend
     */
    public record Style(Stroke stroke, boolean line, boolean inLegend) {
        public static final Style THICK =
                new Style(new BasicStroke(5, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND), true, true);
        public static final Style SOLID =
                new Style(new BasicStroke(1.4f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND), true, true);
        public static final Style DOTTED = dashed(1.4f, 1.4f, 2, true);
        public static final Style EDGE = new Style(new BasicStroke(0.5f), true, false);
        public static final Style DOTS = new Style(Painter.THIN, false, true);

        public static Style dashed(float width, float dash, float gap, boolean inLegend) {
            return new Style(
                    new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {dash, gap}, 0),
                    true,
                    inLegend);
        }
    }

    public Curve(String label, Color colour, Style style, double[] x, double[] y) {
        this(label, colour, style, x, y, null);
    }

    public Curve withLabel(String newLabel) {
        return new Curve(newLabel, colour, style, x, y, band);
    }

    public Curve withBand(double[] low, double[] high) {
        return new Curve(label, colour, style, x, y, new Ends(low, high));
    }

    /** Returns the band's lower and upper edges as thin curves, if it has a band. */
    public List<Curve> bandEdges() {
        return band == null
                ? List.of()
                : List.of(
                        new Curve(label + ", " + Band.TITLE + ", low", colour, Style.EDGE, x, band.low()),
                        new Curve(label + ", " + Band.TITLE + ", high", colour, Style.EDGE, x, band.high()));
    }

    /** Creates the curve of the k-th prediction, with that prediction's label, colour and dash pattern. */
    public static Curve ofPrediction(List<Comparison.Prediction> predictions, int k, double[] x, double[] y) {
        Comparison.Prediction prediction = predictions.get(k);
        return new Curve(prediction.label(), Theme.seriesColour(prediction.colour()), PREDICTION_STYLES.get(k), x, y);
    }
}
