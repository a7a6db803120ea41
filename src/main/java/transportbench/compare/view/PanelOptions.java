package transportbench.compare.view;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import org.jspecify.annotations.Nullable;

/**
 * The settings that choose and arrange the panels. Runs are identified by name, and a name that is not in the
 * comparison is treated as empty.
 *
 * @param sharedErrors whether all error panels share one colour range; separate ranges show the pattern of a small
 *     error
 * @param errorLock the locked colour range of the errors; null if it is not locked
 * @param against the run that is subtracted from the others and is on the left of a wipe; empty for the reference
 * @param wiped the run on the right of a wipe; empty for the first
 */
public record PanelOptions(
        Arrangement arrangement,
        Layout layout,
        Errors errors,
        boolean sharedErrors,
        @JsonSetter(nulls = Nulls.SET) @Nullable ColourRange errorLock,
        String against,
        String wiped) {
    public static final PanelOptions DEFAULT =
            new PanelOptions(Arrangement.SIDE_BY_SIDE, Layout.TRUE_SHAPE, Errors.SIGNED, true, null, "", "");

    /** The arrangement of the flows in the figure. */
    public enum Arrangement {
        SIDE_BY_SIDE,
        /** Two flows in one panel, on either side of a divider. */
        WIPE,
        /** A map of the run with the smallest error in each cell. */
        WINNERS
    }

    /** The way in which a body-fitted grid is drawn. */
    public enum Layout {
        TRUE_SHAPE,
        UNROLLED
    }

    /** The kind of error panel beneath each prediction. */
    public enum Errors {
        SIGNED,
        ABSOLUTE,
        RELATIVE,
        /** Absolute errors, beside the half-width of a calibrated run's band. */
        BAND,
        NONE;

        public boolean isAbsolute() {
            return this == ABSOLUTE || this == BAND;
        }
    }
}
