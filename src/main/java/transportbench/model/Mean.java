package transportbench.model;

import java.util.List;
import java.util.stream.IntStream;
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
        return IntStream.range(0, training.get(0).fields().values().length)
                .mapToDouble(k -> training.stream()
                        .filter(each -> each.fluid(k))
                        .mapToDouble(each -> each.fields().values()[k])
                        .average()
                        .orElse(0))
                .toArray();
    }
}
