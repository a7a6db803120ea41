package transportbench.evaluation.loads;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import transportbench.analysis.loads.Load;
import transportbench.model.uncertainty.Band;
import transportbench.model.uncertainty.Calibration;
import transportbench.task.Task;

/** The loads and the error bars in {@code evaluate --json}. Scripts rely on these keys. A value that is not finite is null. */
public final class LoadJson {
    /**
     * One load. The lists have a value for each test case.
     *
     * @param measure {@code mean_relative} or {@code median_absolute}, which says what the error is
     */
    public record Entry(
            String unit,
            @Nullable Double error,
            String measure,
            List<@Nullable Double> reference,
            List<@Nullable Double> predicted,
            List<@Nullable Double> low,
            List<@Nullable Double> high) {}

    /** The share of the reference's values within the band at each level, for each output. */
    public record Reliability(
            double level,
            @Nullable Double fieldCoverage,
            List<Double> levels,
            Map<String, List<@Nullable Double>> coverage) {}

    private LoadJson() {}

    public static Map<String, Entry> loads(EstimateScores scores, Task task) {
        Map<String, Entry> entries = new LinkedHashMap<>();
        for (Load load : Load.values()) {
            scores.parity(load)
                    .ifPresent(parity -> entries.put(
                            load.key(),
                            new Entry(
                                    load.in(task).unit(),
                                    finiteOrNull(parity.error(load)),
                                    load.hasRelativeError() ? "mean_relative" : "median_absolute",
                                    finiteOrNull(parity.reference()),
                                    finiteOrNull(parity.predicted()),
                                    finiteOrNull(parity.low()),
                                    finiteOrNull(parity.high()))));
        }
        return entries;
    }

    public static Map<String, @Nullable Double> wall(EstimateScores scores) {
        Map<String, @Nullable Double> errors = new LinkedHashMap<>();
        scores.wall().forEach((symbol, error) -> errors.put(symbol, finiteOrNull(error)));
        return errors;
    }

    /** Returns null for a run without error bars. */
    public static @Nullable Reliability reliability(EstimateScores scores, Task task) {
        Map<String, List<@Nullable Double>> coverage = new LinkedHashMap<>();
        scores.coverage().forEach((name, shares) -> coverage.put(name, finiteOrNull(shares)));
        return coverage.isEmpty()
                ? null
                : new Reliability(Band.LEVEL, finiteOrNull(scores.fieldCoverage(task)), Calibration.LEVELS, coverage);
    }

    private static List<@Nullable Double> finiteOrNull(List<Double> values) {
        List<@Nullable Double> result = new ArrayList<>();
        values.forEach(value -> result.add(finiteOrNull(value)));
        return result;
    }

    public static @Nullable Double finiteOrNull(double value) {
        return Double.isFinite(value) ? value : null;
    }
}
