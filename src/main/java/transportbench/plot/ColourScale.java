package transportbench.plot;

import java.awt.Color;
import java.util.stream.DoubleStream;
import org.hipparchus.util.KthSelector;
import transportbench.study.view.ColourMap;
import transportbench.study.view.Limits;
import transportbench.study.view.Style;

/** The colour of each value, for every panel that shares a colour bar. */
final class ColourScale {
    /** For NaN and infinities. Like the next, they do not move the range. */
    static final int INVALID = 0xffff00ff;
    /** For values at or below zero, on a log scale or of a quantity that must be positive. */
    static final int NOT_POSITIVE = 0xff00e5ff;

    static final double TRIMMED_SHARE = 0.005;
    /** A linear range that starts within this share of zero starts there. */
    private static final double NEAR_ZERO = 0.02;
    /** Odd, so that a diverging scale has a neutral band around zero. */
    private static final int BANDS = 21;

    private static final int SHADES = 255;

    final double low;
    final double high;
    final boolean logarithmic;
    /** Whether some values may lie beyond the bar's ends. */
    final boolean trimmed;

    /** Whether values at or below zero have a colour of their own. */
    final boolean positive;

    final int[] colours;
    private final double start;
    private final double perUnit;

    private ColourScale(Limits limits, boolean logarithmic, boolean trimmed, boolean positive, int[] colours) {
        low = limits.low();
        high = limits.high();
        this.logarithmic = logarithmic;
        this.trimmed = trimmed;
        this.positive = positive;
        this.colours = colours;
        start = warp(low);
        perUnit = 1 / (warp(high) - start);
    }

    static ColourScale of(DoubleStream values, Style style) {
        return of(values, style, TRIMMED_SHARE);
    }

    /** A trimmed range leaves out that share of the values at each end. */
    static ColourScale of(DoubleStream values, Style style, double trim) {
        boolean log = style.scale() == Style.Scale.LOG;
        Limits lock = style.lock();
        Limits limits = lock == null || (log && lock.low() <= 0) ? limits(values, style, trim) : lock;
        ColourMap automatic = limits.low() == -limits.high() ? ColourMap.BLUE_RED : ColourMap.VIRIDIS;
        ColourMap map = style.map() == ColourMap.AUTOMATIC ? automatic : style.map();
        return new ColourScale(
                limits,
                log,
                lock != null || style.range() == Style.Range.TRIMMED,
                log,
                map.colours(style.shading() == Style.Shading.CONTOURS ? BANDS : SHADES));
    }

    /** A colour for each whole number from 0. */
    static ColourScale of(int[] colours) {
        return new ColourScale(new Limits(-0.5, colours.length - 0.5), false, false, false, colours);
    }

    /** The same scale for a quantity that must be positive. */
    ColourScale forPositive() {
        return new ColourScale(limits(), logarithmic, trimmed, true, colours);
    }

    private static Limits limits(DoubleStream values, Style style, double trim) {
        boolean log = style.scale() == Style.Scale.LOG;
        double[] valid = values.filter(value -> Double.isFinite(value) && (!log || value > 0))
                .toArray();
        if (valid.length == 0) {
            return around(1);
        }

        int skipped = style.range() == Style.Range.TRIMMED ? (int) (trim * valid.length) : 0;
        double least = new KthSelector().select(valid, null, skipped);
        double most = new KthSelector().select(valid, null, valid.length - 1 - skipped);
        if (symmetric(style, least < 0 && most > 0)) {
            most = Math.max(Math.abs(least), Math.abs(most));
            least = -most;
        } else if (!log && least > 0 && least < NEAR_ZERO * most) {
            least = 0;
        }
        return most > least ? new Limits(least, most) : around(most);
    }

    private static boolean symmetric(Style style, boolean bothSigns) {
        boolean diverging = style.map() == ColourMap.AUTOMATIC || style.map() == ColourMap.BLUE_RED;
        return style.scale() == Style.Scale.SYMMETRIC
                || (style.scale() == Style.Scale.AUTOMATIC && bothSigns && diverging);
    }

    /** The range given to a constant field. */
    private static Limits around(double value) {
        double half = value == 0 ? 1 : Math.abs(value) / 10;
        return new Limits(value - half, value + half);
    }

    /** Whether light lines show better on it than dark ones: both its low end and its middle are dark. */
    boolean dark() {
        return new Color(colours[0]).getGreen() < 128 && new Color(colours[colours.length / 2]).getGreen() < 200;
    }

    Limits limits() {
        return new Limits(low, high);
    }

    /** Where a value lies on the bar: 0 at the low end and 1 at the high. */
    double position(double value) {
        return (warp(value) - start) * perUnit;
    }

    int colour(double value) {
        double position = position(value);
        if (Double.isFinite(position) && (value > 0 || !positive)) {
            return colours[Math.max(0, Math.min(colours.length - 1, (int) (position * colours.length)))];
        }
        return Double.isFinite(value) ? NOT_POSITIVE : INVALID;
    }

    private double warp(double value) {
        return logarithmic ? Math.log(value) : value;
    }
}
