package transportbench.model;

import java.util.Arrays;
import java.util.List;
import transportbench.tensor.Tensor;

/** Predicts the mean of the training cases, whatever the input. A model that cannot beat it has learned nothing. */
final class Mean implements Baseline {
    @Override
    public String name() {
        return "mean";
    }

    @Override
    public String title() {
        return "Mean";
    }

    @Override
    public Tensor fit(Inputs inputs, List<Encoder.Encoded> training) {
        double[] mean = of(training);
        return inputs.conditions()
                .graph()
                .parameter(
                        (element, random) -> mean[element],
                        training.get(0).fields().shape())
                .repeatFor(inputs.conditions());
    }

    /** Each value's mean over the cases in which its cell is fluid. */
    static double[] of(List<Encoder.Encoded> training) {
        double[] sums = new double[training.get(0).fields().values().length];
        int[] counts = new int[sums.length];
        for (Encoder.Encoded each : training) {
            Arrays.setAll(sums, k -> sums[k] + each.fields().values()[k]);
            Arrays.setAll(counts, k -> counts[k] + (each.fluid(k) ? 1 : 0));
        }
        Arrays.setAll(sums, k -> sums[k] / Math.max(1, counts[k]));
        return sums;
    }
}
