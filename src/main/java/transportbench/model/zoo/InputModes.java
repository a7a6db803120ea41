package transportbench.model.zoo;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import transportbench.model.CaseEncoder;
import transportbench.model.InputTensors;
import transportbench.model.warp.SnapshotModes;
import transportbench.tensor.graph.ProgramBuilder;
import transportbench.tensor.graph.SymbolicTensor;

/**
 * The leading POD modes of the input fields. Their coefficients describe a case to a fitted model, as parameters do.
 *
 * @param projection a column for each mode, scaled so that a distance between coefficients is a root mean square
 *     difference between the scaled fields
 */
record InputModes(DMatrixRMaj projection) {
    /** The interpolation has a linear term for each mode, which fewer cases than this would not determine well. */
    private static final int MIN_CASES_PER_MODE = 4;

    /** Fits the modes, or returns nothing if the geometry is only a mask. */
    static Optional<InputModes> fit(List<CaseEncoder.Encoded> training) {
        int length = inputsOf(training.get(0)).length;
        if (length == 0) {
            return Optional.empty();
        }
        DMatrixRMaj snapshots =
                new DMatrixRMaj(training.stream().map(InputModes::inputsOf).toArray(double[][]::new));
        double[] sums = CommonOps_DDRM.sumCols(snapshots, null).data;
        Arrays.setAll(snapshots.data, k -> snapshots.data[k] - sums[k % length] / training.size());
        DMatrixRMaj all = SnapshotModes.of(snapshots, 0).modes();
        int count = Math.min(all.numCols, Math.max(1, training.size() / MIN_CASES_PER_MODE));
        DMatrixRMaj modes = CommonOps_DDRM.extract(all, 0, length, 0, count);
        CommonOps_DDRM.divide(modes, Math.sqrt(length));
        return Optional.of(new InputModes(modes));
    }

    /** Returns a case's conditions, followed by its coefficients. */
    float[] features(CaseEncoder.Encoded example) {
        float[] conditions = example.conditions().values();
        DMatrixRMaj coefficients = CommonOps_DDRM.multTransA(projection, new DMatrixRMaj(inputsOf(example)), null);
        float[] features = Arrays.copyOf(conditions, conditions.length + projection.numCols);
        for (int mode = 0; mode < projection.numCols; mode++) {
            features[conditions.length + mode] = (float) coefficients.get(mode);
        }
        return features;
    }

    /** Returns the same features as a part of a program. */
    SymbolicTensor features(InputTensors inputs) {
        int length = projection.numRows;
        SymbolicTensor weight = inputs.geometry()
                .builder()
                .parameter((k, random) -> projection.get(k % length, k / length), projection.numCols, length);
        SymbolicTensor coefficients = inputs.geometry()
                .narrow(1, 1, inputs.layout().geometry() - 1)
                .reshape(ProgramBuilder.BATCH, length)
                .toFloat64()
                .linear(weight.toFloat64(), null)
                .toFloat32();
        return inputs.layout().conditions() == 0
                ? coefficients
                : SymbolicTensor.concat(1, inputs.conditions(), coefficients);
    }

    /** Returns the geometry channels after the mask. A fitted model has no distance channel, so they are the inputs. */
    private static double[] inputsOf(CaseEncoder.Encoded example) {
        float[] geometry = example.geometry().values();
        return IntStream.range(example.mask().values().length, geometry.length)
                .mapToDouble(k -> geometry[k])
                .toArray();
    }
}
