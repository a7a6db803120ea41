package transportbench.plot.core;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.data.Range;
import org.jfree.data.xy.XYDataset;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;
import org.jspecify.annotations.Nullable;
import transportbench.model.uncertainty.Band;

/** Draws the bands of a chart's curves behind them. */
final class BandRenderer {
    private static final int OPACITY = 48;

    /** Lets a band stretch the y axis only a little beyond its curve, so that a wide one does not flatten the chart. */
    private static final class Shading extends DeviationRenderer {
        private static final long serialVersionUID = 1;
        private static final double MARGIN = 0.4;

        private final boolean logarithmic;

        Shading(boolean logarithmic) {
            super(false, false);
            this.logarithmic = logarithmic;
        }

        @Override
        public @Nullable Range findRangeBounds(XYDataset dataset) {
            Range curves = findRangeBounds(dataset, false);
            Range bands = findRangeBounds(dataset, true);
            if (curves == null || bands == null) {
                return null;
            }
            Range allowed = Range.expand(curves, logarithmic ? 0 : MARGIN, MARGIN);
            return new Range(allowed.constrain(bands.getLowerBound()), allowed.constrain(bands.getUpperBound()));
        }
    }

    private BandRenderer() {}

    static void addTo(XYPlot plot, List<Curve> curves, boolean logarithmic) {
        YIntervalSeriesCollection shaded = new YIntervalSeriesCollection();
        DeviationRenderer shading = new Shading(logarithmic);
        shading.setAlpha(1);
        shading.setDefaultSeriesVisibleInLegend(false);
        YIntervalSeriesCollection barred = new YIntervalSeriesCollection();
        XYErrorRenderer bars = new XYErrorRenderer();
        bars.setDrawXError(false);
        bars.setDefaultShapesVisible(false);
        bars.setDefaultSeriesVisibleInLegend(false);
        LegendItemCollection legend = plot.getLegendItems();
        for (Curve curve : curves) {
            Color faint = new Color(
                    curve.colour().getRed(),
                    curve.colour().getGreen(),
                    curve.colour().getBlue(),
                    OPACITY);
            for (YIntervalSeries piece :
                    pieces(curve, logarithmic, shaded.getSeriesCount() + barred.getSeriesCount())) {
                if (curve.style().line()) {
                    shading.setSeriesFillPaint(shaded.getSeriesCount(), faint);
                    shaded.addSeries(piece);
                } else {
                    bars.setSeriesPaint(barred.getSeriesCount(), curve.colour());
                    barred.addSeries(piece);
                }
            }
        }
        if (shaded.getSeriesCount() > 0) {
            legend.add(new LegendItem(Band.TITLE, shading.getSeriesFillPaint(0)));
            plot.setFixedLegendItems(legend);
        }
        plot.setDataset(1, shaded);
        plot.setRenderer(1, shading);
        plot.setDataset(2, barred);
        plot.setRenderer(2, bars);
    }

    /** Splits a curve's band at its gaps, which the renderer would bridge. The pieces are numbered from {@code firstKey}. */
    private static List<YIntervalSeries> pieces(Curve curve, boolean logarithmic, int firstKey) {
        List<YIntervalSeries> pieces = new ArrayList<>();
        Curve.Ends band = curve.band();
        boolean inGap = true;
        for (int k = 0; band != null && k < curve.x().length; k++) {
            boolean drawn = Double.isFinite(curve.x()[k] + band.low()[k] + band.high()[k])
                    && (!logarithmic || band.low()[k] > 0);
            if (drawn && inGap) {
                pieces.add(new YIntervalSeries(firstKey + pieces.size(), false, true));
            }
            if (drawn) {
                pieces.get(pieces.size() - 1).add(curve.x()[k], curve.y()[k], band.low()[k], band.high()[k]);
            }
            inGap = !drawn;
        }
        return pieces;
    }
}
