package transportbench.compare.view;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import transportbench.analysis.loads.WallQuantity;
import transportbench.field.Grid;
import transportbench.field.ProfilePath;
import transportbench.task.Task;

/**
 * The lines along which the wall profile and the cut are taken.
 *
 * @param wall an index into the task's profiles
 * @param cut an index into the task's cuts
 * @param drawn a line that the user drew, which replaces that cut; null if there is none
 * @param spectrum whether the error's spectrum is shown instead of the cut
 * @param wallLoad what the wall's chart shows on the wall itself; null for the pressure in the cells beside it
 */
public record ProfileSelection(
        int wall,
        int cut,
        @JsonSetter(nulls = Nulls.SET) ProfilePath.@Nullable Drawn drawn,
        boolean spectrum,

        @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Measurement> measured,

        @JsonSetter(nulls = Nulls.SET) ChartOptions wallChart,
        @JsonSetter(nulls = Nulls.SET) ChartOptions cutChart,

        @JsonSetter(nulls = Nulls.SET) @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        WallQuantity wallLoad) {
    public static final ProfileSelection DEFAULT =
            new ProfileSelection(0, 0, null, false, List.of(), ChartOptions.DEFAULT, ChartOptions.DEFAULT, null);

    public ProfileSelection {
        wallChart = Objects.requireNonNullElse(wallChart, ChartOptions.DEFAULT);
        cutChart = Objects.requireNonNullElse(cutChart, ChartOptions.DEFAULT);
    }

    /** Returns a copy with a measurement added, which replaces any with the same name, line and field. */
    public ProfileSelection with(Measurement added) {
        return new ProfileSelection(
                wall,
                cut,
                drawn,
                spectrum,
                Stream.concat(
                                measured.stream()
                                        .filter(existing -> !(existing.name().equals(added.name())
                                                && existing.line().equals(added.line())
                                                && existing.field().equals(added.field()))),
                                Stream.of(added))
                        .toList(),
                wallChart.withDifference(false),
                cutChart.withDifference(false),
                wallLoad);
    }

    public ProfilePath wall(Task task) {
        return task.display().profiles().get(wall);
    }

    public ProfilePath cut(Task task) {
        return drawn == null ? task.display().cuts().get(cut) : drawn;
    }

    boolean isValidFor(Task task, Grid grid) {
        return wall >= 0
                && wall < task.display().profiles().size()
                && cut >= 0
                && cut < task.display().cuts().size()
                && (drawn == null
                        || (drawn.from().wrapped(grid).isPresent()
                                && drawn.to().wrapped(grid).isPresent()));
    }
}
