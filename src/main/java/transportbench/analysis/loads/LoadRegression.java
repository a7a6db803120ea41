package transportbench.analysis.loads;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.hipparchus.util.FastMath;
import org.hipparchus.util.MathArrays;
import transportbench.base.Numbers;
import transportbench.field.Conditions;
import transportbench.field.FlowCase;

/**
 * Predicts one load along the wall. Its root mean square follows a power law of the parameters, and a regression for
 * each face gives the asinh of the load divided by a fraction of that root mean square.
 */
final class LoadRegression {
    /** A prediction is held within the training values of its case's scale, widened by this much in the asinh. */
    private static final double MARGIN = 0.7;

    private final WallFeatures features;
    private final double linearRange;
    private final DMatrixRMaj exponents;
    private final FaceRegression regression;
    private final DoubleSummaryStatistics range;

    /**
     * @param inputs the features of each training case
     * @param linearRange the fraction of the root mean square above which the asinh is a logarithm
     */
    LoadRegression(
            WallFeatures features,
            List<FlowCase> training,
            List<double[][]> inputs,
            WallQuantity quantity,
            double linearRange) {
        this.features = features;
        this.linearRange = linearRange;
        List<double[]> loads = training.stream()
                .map(flow -> quantity.of(Objects.requireNonNull(flow.wall())))
                .map(Numbers::toDoubles)
                .toList();
        DMatrixRMaj design = new DMatrixRMaj(training.stream()
                .map(flow -> features.linearTerms(flow.conditions()))
                .toArray(double[][]::new));
        DMatrixRMaj inverse = new DMatrixRMaj(design.numCols, design.numRows);
        CommonOps_DDRM.pinv(design, inverse);
        double[] logarithms = loads.stream()
                .mapToDouble(
                        values -> Math.log(MathArrays.safeNorm(values) / Math.sqrt(values.length) + Float.MIN_NORMAL))
                .toArray();
        exponents = CommonOps_DDRM.mult(inverse, new DMatrixRMaj(logarithms), null);
        List<double[]> targets = IntStream.range(0, training.size())
                .mapToObj(n -> MathArrays.scale(
                        1 / (linearRange * rootMeanSquare(training.get(n).conditions())), loads.get(n)))
                .map(values -> Arrays.stream(values).map(FastMath::asinh).toArray())
                .toList();
        range = targets.stream().flatMapToDouble(Arrays::stream).summaryStatistics();
        regression = new FaceRegression(inputs, targets);
    }

    double rootMeanSquare(Conditions conditions) {
        return Math.exp(CommonOps_DDRM.dot(exponents, new DMatrixRMaj(features.linearTerms(conditions))));
    }

    float[] predict(Conditions conditions, double[][] inputs) {
        double scale = linearRange * rootMeanSquare(conditions);
        // A load that is positive in every training case stays positive.
        double lowest = range.getMin() > 0 ? range.getMin() / 2 : range.getMin() - MARGIN;
        float[] values = new float[inputs.length];
        for (int face = 0; face < values.length; face++) {
            double target = Math.max(lowest, Math.min(range.getMax() + MARGIN, regression.predict(face, inputs[face])));
            values[face] = (float) (scale * Math.sinh(target));
        }
        return values;
    }
}
