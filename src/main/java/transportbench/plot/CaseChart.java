package transportbench.plot;

import java.util.Optional;
import transportbench.task.Task;

/** A picture of a dataset's cases, in which one can be picked. */
public interface CaseChart extends Figure {
    /** The chart that suits the dataset's task. */
    static CaseChart of(Cases cases, Theme theme) {
        Task task = cases.dataset().task();
        if (task.shaped()) {
            return new ShapeGallery(cases, theme);
        }
        return task.parameters().size() > 1 ? new CasePlane(cases, theme) : new CaseLanes(cases, theme);
    }

    /** The height that it is meant for. */
    double height();

    /** The case that a pointer at this point of the figure means: the nearest of those that can be shown. */
    Optional<Integer> caseAt(double x, double y, double width, double height);
}
