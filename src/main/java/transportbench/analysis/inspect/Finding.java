package transportbench.analysis.inspect;

import java.util.Comparator;
import transportbench.field.Line;
import transportbench.field.Spot;

/**
 * One artifact of a prediction, in words, and where to see it.
 *
 * @param severity the error that it makes, as a share of the jump, the peak or the field's range; it ranks the
 *     findings of one {@link Harm}
 * @param field in which it shows
 * @param line along which it shows: one of the task's walls, or a cut
 */
public record Finding(Measure measure, String text, double severity, String field, Spot place, Line line) {
    public static final Comparator<Finding> WORST_FIRST = Comparator.comparing(Finding::harm)
            .thenComparing(Comparator.comparingDouble(Finding::severity).reversed());

    public Harm harm() {
        return measure.harm();
    }
}
