package transportbench.analysis.loads;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.hipparchus.util.FastMath;
import org.hipparchus.util.MathArrays;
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

    /** A prediction is held within the training values of its case's scale, widened by this much in the asinh. */
    private static final double MARGIN = 0.7;

    private final WallFeatures features;
    private final List<LoadModel> models;

    /** Predicts one load, as a scale that follows a power law of the parameters, and a regression for each face. */
    private final class LoadModel {
        private final DMatrixRMaj exponents;
        private final FaceRegression regression;
        private final DoubleSummaryStatistics range;

        LoadModel(List<FlowCase> training, List<double[][]> inputs, WallQuantity quantity) {
            List<double[]> loads = training.stream()
                    .map(flow -> quantity.of(Objects.requireNonNull(flow.wall())))
                    .map(values -> IntStream.range(0, values.length)
                            .mapToDouble(face -> values[face])
                            .toArray())
                    .toList();
            DMatrixRMaj design = new DMatrixRMaj(training.stream()
                    .map(flow -> features.linearTerms(flow.conditions()))
                    .toArray(double[][]::new));
            DMatrixRMaj inverse = new DMatrixRMaj(design.numCols, design.numRows);
            CommonOps_DDRM.pinv(design, inverse);
            double[] logarithms = loads.stream()
                    .mapToDouble(values ->
                            Math.log(MathArrays.safeNorm(values) / Math.sqrt(values.length) + Float.MIN_NORMAL))
                    .toArray();
            exponents = CommonOps_DDRM.mult(inverse, new DMatrixRMaj(logarithms), null);
            List<double[]> targets = IntStream.range(0, training.size())
                    .mapToObj(n -> MathArrays.scale(1 / scale(training.get(n).conditions()), loads.get(n)))
                    .map(values -> Arrays.stream(values).map(FastMath::asinh).toArray())
                    .toList();
            range = targets.stream().flatMapToDouble(Arrays::stream).summaryStatistics();
            regression = new FaceRegression(inputs, targets);
        }

        private double scale(Conditions conditions) {
            return LINEAR_RANGE
                    * Math.exp(CommonOps_DDRM.dot(exponents, new DMatrixRMaj(features.linearTerms(conditions))));
        }

        float[] predict(Conditions conditions, double[][] inputs) {
            double scale = scale(conditions);
            // A load that is positive in every training case stays positive.
            double lowest = range.getMin() > 0 ? range.getMin() / 2 : range.getMin() - MARGIN;
            float[] values = new float[inputs.length];
            for (int face = 0; face < values.length; face++) {
                double target =
                        Math.max(lowest, Math.min(range.getMax() + MARGIN, regression.predict(face, inputs[face])));
                values[face] = (float) (scale * Math.sinh(target));
            }
            return values;
        }
    }

    private WallFunction(Task task, List<FlowCase> training, WallLoads template) {
        features = new WallFeatures(task, training, template);
        List<double[][]> inputs = training.stream().map(features::of).toList();
        models = Stream.of(WallQuantity.values())
                .map(quantity -> new LoadModel(training, inputs, quantity))
                .toList();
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
        return flow.with(WallLoads.of(Stream.concat(
                        features.positions(flow.domain()).stream(),
                        models.stream().map(model -> model.predict(flow.conditions(), inputs)))
                .toList()));
    }
}
