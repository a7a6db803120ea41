package transportbench.plot.journal;

import java.util.EnumSet;
import java.util.Set;
import transportbench.base.EnumNames;
import transportbench.base.UserException;
import transportbench.compare.view.ViewOptions;
import transportbench.plot.page.ComparisonFigures;

/** The things that a journal figure can hold, in the order in which they are stacked. */
public enum JournalPart {
    CONTOURS,
    WALL,
    CUT,
    SPECTRUM,
    VELOCITY,
    LEVELS,
    LOSS,
    CASES,
    PAIRS;

    /** Returns the parts that a view shows in the window. */
    public static Set<JournalPart> shownIn(ComparisonFigures figures) {
        ViewOptions view = figures.view();
        Set<JournalPart> parts = EnumSet.of(CONTOURS, WALL, view.lines().spectrum() ? SPECTRUM : CUT);
        if (view.velocities().shown()) {
            parts.add(figures.comparison().task().fields().hasLevels() ? LEVELS : VELOCITY);
        }
        return parts;
    }

    /** Throws if this part cannot be drawn for that many runs. */
    public void requireRuns(int runs) {
        if (this == PAIRS && runs != 2) {
            throw new UserException("pairs needs two runs, not " + runs + ".");
        }
        if (runs == 0 && (this == SPECTRUM || this == LOSS || this == CASES)) {
            throw new UserException(EnumNames.of(this) + " is a chart of runs; give at least one.");
        }
    }
}
