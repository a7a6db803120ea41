package transportbench.evaluation.loads;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import transportbench.analysis.loads.Load;
import transportbench.analysis.loads.Loads;
import transportbench.analysis.loads.WallQuantity;
import transportbench.field.FlowCase;
import transportbench.field.Quantity;
import transportbench.field.WallLoads;
import transportbench.model.uncertainty.Band;
import transportbench.model.uncertainty.Calibration;
import transportbench.model.uncertainty.Estimate;
import transportbench.task.Task;
import transportbench.tensor.graph.HostTensor;

/**
 * How good a model's loads and error bars are on the test cases. Each map is empty if the run has no such thing.
 *
 * @param loads by {@link Load#key}
 * @param wall the mean relative L2 of each of the wall's quantities, by its symbol
 * @param coverage for each of the {@link Outputs}, the share of the reference's values within the band at each of the
 *     {@link Calibration#LEVELS}
 */
public record EstimateScores(
        Map<String, LoadParity> loads, Map<String, Double> wall, Map<String, List<Double>> coverage) {

    /** Scores one case. */
    public static EstimateScores of(FlowCase reference, Estimate estimate) {
        Map<Load, Double> truth = Loads.of(estimate.task(), reference);
        Map<String, LoadParity> loads = new LinkedHashMap<>();
        estimate.loads().keySet().forEach(load -> loads.put(load.key(), LoadParity.of(load, truth, estimate)));
        Map<String, Double> wall = new LinkedHashMap<>();
        WallLoads solved = reference.wall();
        WallLoads predicted = estimate.flow().wall();
        if (solved != null && predicted != null) {
            for (WallQuantity quantity : WallQuantity.values()) {
                int[] shape = {solved.x().length};
                HostTensor values = new HostTensor(shape, quantity.of(solved));
                wall.put(
                        quantity.symbol(),
                        new HostTensor(shape, quantity.of(predicted))
                                        .minus(values)
                                        .norm()
                                / values.norm());
            }
        }
        Map<String, List<Double>> coverage = new LinkedHashMap<>();
        estimate.coverage(reference)
                .forEach((name, shares) ->
                        coverage.put(name, Arrays.stream(shares).boxed().toList()));
        return new EstimateScores(loads, wall, coverage);
    }

    /** Joins the scores of single cases. */
    public static EstimateScores of(List<EstimateScores> cases) {
        return new EstimateScores(
                byKey(
                        cases,
                        EstimateScores::loads,
                        all -> all.stream().reduce(LoadParity::followedBy).orElseThrow()),
                byKey(cases, EstimateScores::wall, all -> mean(all.stream())),
                byKey(cases, EstimateScores::coverage, EstimateScores::meanAtEachLevel));
    }

    private static <T> Map<String, T> byKey(
            List<EstimateScores> cases, Function<EstimateScores, Map<String, T>> part, Function<List<T>, T> join) {
        return cases.stream()
                .flatMap(each -> part.apply(each).entrySet().stream())
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey,
                        LinkedHashMap::new,
                        Collectors.mapping(
                                Map.Entry::getValue, Collectors.collectingAndThen(Collectors.toList(), join))));
    }

    private static List<Double> meanAtEachLevel(List<List<Double>> shares) {
        return IntStream.range(0, Calibration.LEVELS.size())
                .mapToObj(level -> mean(shares.stream().map(each -> each.get(level))))
                .toList();
    }

    private static double mean(Stream<Double> values) {
        return values.mapToDouble(value -> value)
                .filter(value -> !Double.isNaN(value))
                .average()
                .orElse(Double.NaN);
    }

    public Optional<LoadParity> parity(Load load) {
        return Optional.ofNullable(loads.get(load.key()));
    }

    public double error(Load load) {
        return parity(load).map(parity -> parity.error(load)).orElse(Double.NaN);
    }

    public double error(WallQuantity quantity) {
        return wall.getOrDefault(quantity.symbol(), Double.NaN);
    }

    /** Returns the mean coverage of some outputs at each level, which is NaN if none of them has a band. */
    public List<Double> coverageOf(Stream<String> outputs) {
        return meanAtEachLevel(
                outputs.flatMap(name -> Stream.ofNullable(coverage.get(name))).toList());
    }

    /** Returns the share of the learned fields' values that the bands on show hold. */
    public double fieldCoverage(Task task) {
        return coverageOf(task.fields().learned().stream().map(Quantity::name))
                .get(Calibration.LEVELS.indexOf(Band.LEVEL));
    }
}
