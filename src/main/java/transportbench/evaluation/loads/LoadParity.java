package transportbench.evaluation.loads;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import transportbench.analysis.loads.Load;
import transportbench.model.uncertainty.Band;
import transportbench.model.uncertainty.Estimate;

/**
 * One load on each test case, from the reference and from a model. A value is NaN where the load is undefined.
 *
 * @param low the lower ends of the model's intervals, which are NaN if it has none
 */
public record LoadParity(List<Double> reference, List<Double> predicted, List<Double> low, List<Double> high) {

    static LoadParity of(Load load, Map<Load, Double> reference, Estimate estimate) {
        Optional<Band> band = estimate.band(load);
        return new LoadParity(
                List.of(reference.getOrDefault(load, Double.NaN)),
                List.of(estimate.loads().getOrDefault(load, Double.NaN)),
                List.of(band.map(ends -> (double) ends.low()[0]).orElse(Double.NaN)),
                List.of(band.map(ends -> (double) ends.high()[0]).orElse(Double.NaN)));
    }

    LoadParity followedBy(LoadParity other) {
        Function<Function<LoadParity, List<Double>>, List<Double>> both =
                part -> Stream.of(this, other).map(part).flatMap(List::stream).toList();
        return new LoadParity(
                both.apply(LoadParity::reference),
                both.apply(LoadParity::predicted),
                both.apply(LoadParity::low),
                both.apply(LoadParity::high));
    }

    /**
     * Returns the mean relative error of a magnitude, and the median absolute error of any other load. A load that the
     * reference has and the model lacks, such as a missed separation, has an infinite error.
     */
    public double error(Load load) {
        double[] errors = IntStream.range(0, reference.size())
                .filter(k -> Double.isFinite(reference.get(k)))
                .mapToDouble(k -> Math.abs(predicted.get(k) - reference.get(k))
                        / (load.hasRelativeError() ? Math.abs(reference.get(k)) : 1))
                .map(error -> Double.isNaN(error) ? Double.POSITIVE_INFINITY : error)
                .sorted()
                .toArray();
        if (errors.length == 0 || load.hasRelativeError()) {
            return Arrays.stream(errors).average().orElse(Double.NaN);
        }
        return (errors[(errors.length - 1) / 2] + errors[errors.length / 2]) / 2;
    }
}
