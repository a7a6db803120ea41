package transportbench.model.zoo;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import transportbench.base.Lists;
import transportbench.model.Baseline;
import transportbench.model.CaseEncoder;
import transportbench.model.InputTensors;
import transportbench.model.TensorLayout;
import transportbench.model.warp.SnapshotModes;
import transportbench.tensor.graph.ProgramBuilder;
import transportbench.tensor.graph.SymbolicTensor;

/**
 * Proper orthogonal decomposition, with an {@link RbfInterpolation} of the mode coefficients over the parameters.
 * Interpolated modes overshoot where shocks move, so each cell is clamped to the range of its training values if that
 * lowers the leave-one-out error. Input fields count as further parameters, through their own {@link InputModes}.
 */
final class Pod implements Baseline {
    /** The most snapshots that are used. This limits the memory, and the work, which grows with its square. */
    private static final int MAX_CASES = 300;
    /**
     * A mode is kept only if its energy is this many times the noise variance of one case, which is about the energy
     * that noise alone gives every mode.
     */
    private static final double MIN_ENERGY_OVER_NOISE = 2;

    @Override
    public String name() {
        return "pod";
    }

    @Override
    public String title() {
        return "POD";
    }

    @Override
    public SymbolicTensor fit(InputTensors inputs, CaseEncoder encoder, List<CaseEncoder.Encoded> all) {
        List<CaseEncoder.Encoded> training = Lists.evenlySpaced(all, Math.min(MAX_CASES, all.size()));
        double[] mean = MeanBaseline.fluidMean(training);
        DMatrixRMaj snapshots = new DMatrixRMaj(training.size(), mean.length);
        for (int n = 0; n < training.size(); n++) {
            for (int k = 0; k < mean.length; k++) {
                snapshots.set(
                        n,
                        k,
                        training.get(n).isFluid(k) ? training.get(n).fields().values()[k] - mean[k] : 0);
            }
        }
        SnapshotModes pod = SnapshotModes.of(snapshots, noiseEnergy(training));
        DMatrixRMaj coefficients = pod.coefficients();
        DMatrixRMaj modes = pod.modes();
        Optional<InputModes> inputModes = InputModes.fit(training);
        RbfInterpolation interpolation = RbfInterpolation.fit(
                training.stream()
                        .map(example -> inputModes
                                .map(own -> own.features(example))
                                .orElse(example.conditions().values()))
                        .toArray(float[][]::new),
                coefficients);

        ProgramBuilder builder = inputs.conditions().builder();
        SymbolicTensor fluctuation = interpolation
                .evaluate(inputModes.map(own -> own.features(inputs)).orElse(inputs.conditions()))
                .linear(builder.parameter((k, random) -> modes.get(k), modes.numRows, modes.numCols), null);
        if (clampingReducesError(
                snapshots, modes, CommonOps_DDRM.subtract(coefficients, interpolation.leaveOneOutErrors(), null))) {
            DMatrixRMaj lowest = CommonOps_DDRM.minCols(snapshots, null);
            DMatrixRMaj highest = CommonOps_DDRM.maxCols(snapshots, null);
            fluctuation = fluctuation.clamp(
                    builder.parameter((k, random) -> lowest.get(k), mean.length),
                    builder.parameter((k, random) -> highest.get(k), mean.length));
        }
        TensorLayout layout = inputs.layout();
        return fluctuation
                .plus(builder.parameter((k, random) -> mean[k], mean.length))
                .reshape(ProgramBuilder.BATCH, layout.fields(), layout.rows(), layout.columns());
    }

    /** Returns whether clamping each leave-one-out prediction to the other cases' range lowers the squared error. */
    private static boolean clampingReducesError(
            DMatrixRMaj snapshots, DMatrixRMaj modes, DMatrixRMaj leaveOneOutCoefficients) {
        int cases = snapshots.numRows;
        double unclampedError = 0;
        double clampedError = 0;
        for (int k = 0; k < snapshots.numCols && cases > 2; k++) {
            double[] values = CommonOps_DDRM.extractColumn(snapshots, k, null).data;
            double[] sorted = values.clone();
            Arrays.sort(sorted);
            double[] predicted = CommonOps_DDRM.multTransB(
                            leaveOneOutCoefficients, CommonOps_DDRM.extractRow(modes, k, null), null)
                    .data;
            for (int n = 0; n < cases; n++) {
                double lowest = sorted[values[n] == sorted[0] ? 1 : 0];
                double highest = sorted[cases - (values[n] == sorted[cases - 1] ? 2 : 1)];
                unclampedError += Math.pow(predicted[n] - values[n], 2);
                clampedError += Math.pow(Math.min(highest, Math.max(lowest, predicted[n])) - values[n], 2);
            }
        }
        return clampedError < unclampedError;
    }

    /** Returns the energy below which a mode is taken to be noise. */
    static double noiseEnergy(List<CaseEncoder.Encoded> training) {
        return MIN_ENERGY_OVER_NOISE
                * training.stream()
                        .mapToDouble(CaseEncoder.Encoded::noiseVariance)
                        .average()
                        .orElseThrow();
    }
}
