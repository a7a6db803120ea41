package transportbench.evaluation.scorecard;

import java.util.List;
import java.util.Optional;
import transportbench.analysis.ErrorFormat;

/**
 * One measure of a {@link Scorecard}.
 *
 * @param cells one cell for each of the scorecard's entries, and a last one for the noise floor if there is one
 */
public record ScorecardRow(Group group, String title, String help, List<Cell> cells) {
    /** The parts of the table. */
    public enum Group {
        ALL_FIELDS,
        EACH_FIELD,
        LOADS,
        ERROR_BARS,
        DISTRIBUTION,
        COST
    }

    /**
     * One figure. Lower is better for all of them.
     *
     * @param detail a few words on where the figure comes from, or an empty string
     * @param value the figure as a number; NaN if it is unknown or undefined
     * @param worseThanMean whether this is a run's error that is no lower than the mean baseline's
     */
    public record Cell(String text, String detail, double value, boolean worseThanMean, Optional<Evidence> evidence) {
        static final Cell BLANK = plain("");

        static Cell plain(String text) {
            return new Cell(text, "", Double.NaN, false, Optional.empty());
        }

        static Cell percent(double value, Evidence evidence) {
            return new Cell(ErrorFormat.PERCENT.of(value), "", value, false, Optional.of(evidence));
        }

        Cell withDetail(String words) {
            return new Cell(text, words, value, worseThanMean, evidence);
        }

        Cell comparedWithMean(Scorecard.Entry entry, double meanError) {
            return new Cell(text, detail, value, !entry.isBaseline() && value >= meanError, evidence);
        }
    }

    /** Returns all rows of a scorecard, in the order of their groups. */
    public static List<ScorecardRow> all(Scorecard card) {
        return new ScorecardRowBuilder(card).rows();
    }
}
