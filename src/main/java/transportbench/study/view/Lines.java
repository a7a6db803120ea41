package transportbench.study.view;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import org.jspecify.annotations.Nullable;
import transportbench.field.Grid;
import transportbench.field.Line;
import transportbench.task.Task;

/**
 * Where the two profiles are taken.
 *
 * @param wall a place in the task's profiles
 * @param cut a place in its cuts
 * @param drawn stands in for that cut
 * @param spectrum whether the error's spectrum is shown in the cut's place
 */
public record Lines(
        int wall, int cut, @JsonSetter(nulls = Nulls.SET) Line.@Nullable Drawn drawn, boolean spectrum) {
    public static final Lines DEFAULT = new Lines(0, 0, null, false);

    public Line wall(Task task) {
        return task.profiles().get(wall);
    }

    public Line cut(Task task) {
        return drawn == null ? task.cuts().get(cut) : drawn;
    }

    boolean suit(Task task, Grid grid) {
        return wall >= 0
                && wall < task.profiles().size()
                && cut >= 0
                && cut < task.cuts().size()
                && (drawn == null || (drawn.from().within(grid) && drawn.to().within(grid)));
    }
}
