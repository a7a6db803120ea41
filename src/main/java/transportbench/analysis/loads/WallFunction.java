package transportbench.analysis.loads;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import transportbench.base.Lists;
import transportbench.field.Conditions;
import transportbench.field.FlowCase;
import transportbench.field.WallLoads;
import transportbench.task.Task;

/**
 * Gives the wall's pressure, shear and heat flux from the flow beside it. The grid is too coarse to give them by
 * differences, so the relation is learned from the reference flows of the training cases. It knows nothing of any
 * model, and an error in a model's flow near the wall becomes an error in its loads.
 */
public final class WallFunction {
    /** The most training cases that are read. */
    private static final int MAX_CASES = 100;

    /** A load is learned as its asinh, which is a logarithm above this fraction of its root mean square. */
    private static final double LINEAR_RANGE = 0.3;

    /** The shear is learned a second time with this smaller range, which resolves its sign in a separation bubble. */
    private static final double FAINT_LINEAR_RANGE = 0.01;

    /** The fraction of the root mean square at which the two regressions of the shear have equal weight. */
    private static final double CROSSOVER = 0.03;

    private final WallFeatures features;
    private final LoadRegression pressure;
    private final LoadRegression strongShear;
    private final LoadRegression faintShear;
    private final LoadRegression heatFlux;

    private WallFunction(Task task, List<FlowCase> training, WallLoads template) {
        features = new WallFeatures(task, training, template);
        List<double[][]> inputs = training.stream().map(features::of).toList();
        pressure = new LoadRegression(features, training, inputs, WallQuantity.PRESSURE, LINEAR_RANGE);
        strongShear = new LoadRegression(features, training, inputs, WallQuantity.SHEAR, LINEAR_RANGE);
        faintShear = new LoadRegression(features, training, inputs, WallQuantity.SHEAR, FAINT_LINEAR_RANGE);
        heatFlux = new LoadRegression(features, training, inputs, WallQuantity.HEAT_FLUX, LINEAR_RANGE);
    }

    /**
     * Fits the function, or returns nothing if the cases have no wall loads.
     *
     * @param training the list may read a case from disk on every access
     */
    public static Optional<WallFunction> fit(Task task, List<FlowCase> training) {
        return training.stream()
                .limit(1)
                .flatMap(first -> Stream.ofNullable(first.wall()))
                .findFirst()
                .map(template -> new WallFunction(
                        task, Lists.evenlySpaced(training, Math.min(MAX_CASES, training.size())), template));
    }

    /** Returns the flow with the wall loads that its fields give. */
    public FlowCase applyTo(FlowCase flow) {
        double[][] inputs = features.of(flow);
        List<float[]> positions = features.positions(flow.domain());
        return flow.with(new WallLoads(
                positions.get(0),
                positions.get(1),
                pressure.predict(flow.conditions(), inputs),
                shear(flow.conditions(), inputs),
                heatFlux.predict(flow.conditions(), inputs)));
    }

    /** Blends the two regressions of the shear, so that each decides where the shear has the size that it resolves. */
    private float[] shear(Conditions conditions, double[][] inputs) {
        float[] faint = faintShear.predict(conditions, inputs);
        float[] shear = strongShear.predict(conditions, inputs);
        double crossover = CROSSOVER * faintShear.rootMeanSquare(conditions);
        for (int face = 0; face < shear.length; face++) {
            shear[face] += (float) ((faint[face] - shear[face]) / (1 + Math.pow(faint[face] / crossover, 2)));
        }
        return shear;
    }
}
