package transportbench.model.zoo;

import java.util.Arrays;
import java.util.List;
import transportbench.model.Baseline;
import transportbench.model.CaseEncoder;
import transportbench.model.InputTensors;
import transportbench.tensor.graph.SymbolicTensor;

/** Predicts the mean of the training cases, whatever the input. A model that cannot beat it has learned nothing. */
final class MeanBaseline implements Baseline {
    @Override
    public String name() {
        return "mean";
    }

    @Override
    public String title() {
        return "Mean";
    }

    @Override
    public SymbolicTensor fit(InputTensors inputs, CaseEncoder encoder, List<CaseEncoder.Encoded> training) {
        double[] mean = fluidMean(training);
        return inputs.conditions()
                .builder()
                .parameter(
                        (element, random) -> mean[element],
                        training.get(0).fields().shape())
                .expandToBatch(inputs.conditions());
    }

    /** Returns the mean of each field in each cell, over the cases in which that cell is fluid. */
    static double[] fluidMean(List<CaseEncoder.Encoded> training) {
        double[] sums = new double[training.get(0).fields().values().length];
        int[] counts = new int[sums.length];
        for (CaseEncoder.Encoded example : training) {
            Arrays.setAll(sums, k -> sums[k] + example.fields().values()[k]);
            Arrays.setAll(counts, k -> counts[k] + (example.isFluid(k) ? 1 : 0));
        }
        Arrays.setAll(sums, k -> sums[k] / Math.max(1, counts[k]));
        return sums;
    }
}
