package transportbench.plot;

/**
 * How fields are coloured.
 *
 * @param sharedErrors whether all error panels have one range, or each its own so that a small error shows its pattern
 */
public record Style(
        ColourMap map, Range range, boolean logarithmic, Shading shading, boolean sharedErrors, Layout layout) {
    public static final Style DEFAULT =
            new Style(ColourMap.AUTOMATIC, Range.TRIMMED, false, Shading.CONTOURS, true, Layout.TRUE_SHAPE);

    public Style with(boolean logScale, Layout other) {
        return new Style(map, range, logScale, shading, sharedErrors, other);
    }

    /** How a body-fitted grid is shown. */
    public enum Layout {
        TRUE_SHAPE,
        UNROLLED
    }

    /** Which values a colour bar spans. */
    public enum Range {
        /** All but the most extreme 0.5% at each end, so that a singular corner does not flatten the rest. */
        TRIMMED,
        FULL
    }

    /** What lies between the cell centres. */
    public enum Shading {
        CONTOURS,
        SMOOTH,
        CELLS
    }
}
