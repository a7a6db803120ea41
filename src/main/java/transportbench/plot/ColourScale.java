package transportbench.plot;

import java.util.stream.DoubleStream;

/** The colour of each value, for every panel that shares a colour bar. */
final class ColourScale {
    /** For NaN, infinities, and values at or below zero on a log scale. None of them moves the range. */
    static final int INVALID = 0xffff00ff;

    private static final double TRIMMED_SHARE = 0.005;
    /** Odd, so that a diverging scale has a neutral band around zero. */
    private static final int BANDS = 21;

    private static final int SHADES = 255;

    final double low;
    final double high;
    final boolean logarithmic;
    /** Whether some values lie beyond the bar's ends. */
    final boolean trimmed;

    final int[] colours;
    private final double start;
    private final double perUnit;

    /**
     * A scale for these values. With the blue-red map, zero lies in the middle if {@code signed} or they have both
     * signs.
     */
    ColourScale(DoubleStream values, Style style, boolean signed) {
        logarithmic = style.logarithmic();
        double[] sorted = values.filter(value -> Double.isFinite(value) && (!logarithmic || value > 0))
                .sorted()
                .toArray();
        int skipped = style.range() == Style.Range.TRIMMED ? (int) (TRIMMED_SHARE * sorted.length) : 0;
        double least = sorted.length == 0 ? 1 : sorted[skipped];
        double most = sorted.length == 0 ? 1 : sorted[sorted.length - 1 - skipped];
        boolean bothSigns = signed || (least < 0 && most > 0);
        ColourMap automatic = bothSigns ? ColourMap.BLUE_RED : ColourMap.VIRIDIS;
        ColourMap map = style.map() == ColourMap.AUTOMATIC ? automatic : style.map();
        if (bothSigns && map == ColourMap.BLUE_RED) {
            most = Math.max(-least, most);
            least = -most;
        }
        double padding = most > least ? 0 : padding(most);
        low = least - padding;
        high = most + padding;
        trimmed = skipped > 0;
        colours = map.colours(style.shading() == Style.Shading.CONTOURS ? BANDS : SHADES);
        start = warp(low);
        perUnit = 1 / (warp(high) - start);
    }

    /** The half-width of the range given to a constant field. */
    private static double padding(double value) {
        return value == 0 ? 1 : Math.abs(value) / 10;
    }

    /** Where a value lies on the bar: 0 at the low end and 1 at the high. */
    double position(double value) {
        return (warp(value) - start) * perUnit;
    }

    int colour(double value) {
        double position = position(value);
        return Double.isFinite(position)
                ? colours[Math.max(0, Math.min(colours.length - 1, (int) (position * colours.length)))]
                : INVALID;
    }

    private double warp(double value) {
        return logarithmic ? Math.log(value) : value;
    }
}
