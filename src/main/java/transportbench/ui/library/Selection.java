package transportbench.ui.library;

import java.util.List;
import transportbench.io.Dataset;
import transportbench.study.Catalogue;
import transportbench.task.Split;
import transportbench.train.Run;

/**
 * What the user is looking at.
 *
 * @param runs the ticked runs on this dataset
 */
public record Selection(Catalogue.DatasetEntry entry, int index, List<Run> runs) {
    public Dataset dataset() {
        return entry.dataset();
    }

    /** The split of the first ticked run, or the one that a new run would get. */
    public Split split() {
        return runs.isEmpty()
                ? Split.standard(dataset().task(), dataset().cases())
                : runs.get(0).manifest().split();
    }
}
