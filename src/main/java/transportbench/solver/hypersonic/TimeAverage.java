package transportbench.solver.hypersonic;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import transportbench.base.Checkpoint;
import transportbench.field.Unsteadiness;

/** Averages the states at the requested points, and the wall loads, over samples taken in time. */
final class TimeAverage {
    private static final String KEY = "state_sums";

    final WallAverage wall;
    private final List<HypersonicSolution.Point> points;
    private final double[][] stateSums;

    TimeAverage(List<HypersonicSolution.Point> points, PrimitiveState flow) {
        this.points = points;
        wall = new WallAverage(WallFluxes.zeros(flow.mesh));
        stateSums = new double[points.size()][flow.freestream.length];
    }

    static boolean isIn(Checkpoint.Snapshot saved) {
        return saved.arrays().containsKey(KEY);
    }

    void restore(Checkpoint.Snapshot saved) {
        saved.copyInto(KEY, stateSums);
        wall.restore(saved);
    }

    void save(Checkpoint.Snapshot into) {
        into.putRows(KEY, stateSums);
        wall.save(into);
    }

    void add(PrimitiveState flow, WallFluxes loads) {
        FlowInterpolator interpolator = new FlowInterpolator(flow);
        for (int point = 0; point < points.size(); point++) {
            double[] state = interpolator.at(
                    points.get(point).distance(), points.get(point).height());
            for (int k = 0; k < state.length; k++) {
                stateSums[point][k] += state[k];
            }
        }
        wall.add(loads);
    }

    /** Returns the mean solution, with that mark. */
    HypersonicSolution solution(@Nullable Unsteadiness unsteadiness) {
        return new HypersonicSolution(
                Arrays.stream(stateSums)
                        .map(sums -> HypersonicSolution.PointState.of(Arrays.stream(sums)
                                .map(sum -> sum / wall.samples())
                                .toArray()))
                        .toList(),
                wall.mean(),
                unsteadiness);
    }
}
