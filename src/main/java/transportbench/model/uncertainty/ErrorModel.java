package transportbench.model.uncertainty;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import transportbench.base.Lists;
import transportbench.model.warp.Alignment;
import transportbench.model.warp.Raster;
import transportbench.tensor.graph.HostTensor;

/**
 * What held-out cases showed about the error of one output. The error at a point is the product of three factors: the
 * model's own spread for the case, raised to a power, the typical error at that place, and a quantile that the held-out cases calibrate.
 *
 * @param logarithmic whether the output is a positive quantity, so that its error is measured as a ratio
 * @param exponent the power of the spread that the errors follow best
 * @param typical the mean absolute error for each unit of spread. For a field it lies in the template's coordinates, so
 *     it moves with the shocks.
 * @param quantiles the third factor at each of the {@link Calibration#LEVELS}
 */
record ErrorModel(boolean logarithmic, double exponent, Raster typical, float[] quantiles) {
    /** The radius over which the typical error is averaged, in cells of a field and as a fraction of a wall. */
    private static final double FIELD_BLUR = 2;

    private static final double WALL_BLUR = 0.02;

    /** The typical error is at least this fraction of its mean, so that no band is closed where the cases happened to agree. */
    private static final double FLOOR = 1e-4;

    /** No exponent is zero, so a band always widens away from the training cases. */
    private static final double[] EXPONENTS = {0.25, 0.5, 0.75, 1};

    private static final double OVERSHOOT = 2;
    private static final int MAX_SCORES_PER_CASE = 2000;

    /** One output of a held-out case, and its prediction by a model that was fitted without it. */
    record Trial(Raster reference, Raster predicted, Alignment alignment) {}

    /**
     * Returns nothing unless the output is defined in two trials.
     *
     * @param position whether the output is a place, whose error must not depend on where the origin lies
     */
    static Optional<ErrorModel> fit(List<Trial> all, boolean position) {
        List<Trial> trials = all.stream()
                .filter(trial -> finite(trial.reference()).findAny().isPresent()
                        && finite(trial.predicted()).findAny().isPresent())
                .toList();
        if (trials.size() < 2) {
            return Optional.empty();
        }
        boolean logarithmic = !position
                && trials.stream()
                        .flatMapToDouble(
                                trial -> DoubleStream.concat(finite(trial.reference()), finite(trial.predicted())))
                        .allMatch(value -> value > 0);
        double exponent = likeliestExponent(trials, logarithmic);
        List<Raster> errors = trials.stream()
                .map(trial -> errors(trial, logarithmic, exponent))
                .toList();
        List<Raster> maps = IntStream.range(0, trials.size())
                .mapToObj(n -> inTemplate(errors.get(n), trials.get(n).alignment()))
                .toList();
        float[] sums = HostTensor.of(
                        k -> maps.stream().mapToDouble(map -> map.values()[k]).sum(),
                        maps.get(0).values().length)
                .values();
        double floor = Math.max(
                Float.MIN_NORMAL,
                FLOOR * finite(maps.get(0).with(sums)).average().orElse(0) / maps.size());
        // Each case is scored against the typical error of the others, as a new case will be.
        double[] scores = IntStream.range(0, trials.size())
                .mapToObj(n -> scores(
                        errors.get(n),
                        inFlow(
                                map(
                                        maps.get(n),
                                        k -> floor
                                                + Math.max(
                                                                0,
                                                                sums[k]
                                                                        - maps.get(n)
                                                                                .values()[k])
                                                        / (maps.size() - 1)),
                                errors.get(n),
                                trials.get(n).alignment())))
                .flatMapToDouble(Function.identity())
                .sorted()
                .toArray();
        float[] quantiles = HostTensor.of(
                        k -> scores[
                                (int) Math.min(
                                                scores.length,
                                                Math.ceil(Calibration.LEVELS.get(k) * (scores.length + 1)))
                                        - 1],
                        Calibration.LEVELS.size())
                .values();
        return Optional.of(new ErrorModel(
                logarithmic, exponent, map(maps.get(0), k -> floor + sums[k] / maps.size()), quantiles));
    }

    /** Returns the exponent under which the cases' mean errors are most likely, if they are exponentially distributed. */
    private static double likeliestExponent(List<Trial> trials, boolean logarithmic) {
        double[] means = trials.stream()
                .mapToDouble(
                        trial -> finite(errors(trial, logarithmic, 0)).average().orElse(0))
                .toArray();
        double[] spreads =
                trials.stream().mapToDouble(trial -> trial.alignment().spread()).toArray();
        double meanLogSpread = Arrays.stream(spreads).map(Math::log).average().orElseThrow();
        return Arrays.stream(EXPONENTS)
                .boxed()
                .min(Comparator.comparingDouble(exponent -> exponent * meanLogSpread
                        + Math.log(IntStream.range(0, means.length)
                                .mapToDouble(n -> means[n] / Math.pow(spreads[n], exponent))
                                .sum())))
                .orElseThrow();
    }

    /**
     * Returns the band around predicted values at each of the levels, by its index. A misplaced shock makes a large
     * error but no new extreme, so a band over many values ends at their range, widened by twice its mean half-width.
     */
    IntFunction<Band> bands(Raster predicted, Alignment alignment) {
        Raster centres = logarithmic ? map(predicted, k -> Math.log(predicted.values()[k])) : predicted;
        Raster expected = inFlow(typical, predicted, alignment);
        double unit = Math.pow(alignment.spread(), exponent) * (logarithmic ? 1 : magnitude(predicted));
        DoubleSummaryStatistics range = finite(centres).summaryStatistics();
        double overshoot = OVERSHOOT * finite(expected).average().orElse(0);
        DoubleFunction<float[]> end = factor -> map(predicted, k -> {
                    double margin = Math.abs(factor) * unit * overshoot;
                    double value = Math.max(
                            range.getMin() - margin,
                            Math.min(
                                    range.getMax() + margin,
                                    centres.values()[k] + factor * unit * expected.values()[k]));
                    return logarithmic ? Math.exp(value) : value;
                })
                .values();
        return level -> new Band(end.apply(-quantiles[level]), end.apply(quantiles[level]));
    }

    /** Returns the absolute errors divided by a power of the spread. They are NaN where the output is undefined. */
    private static Raster errors(Trial trial, boolean logarithmic, double exponent) {
        float[] reference = trial.reference().values();
        float[] predicted = trial.predicted().values();
        double unit = Math.pow(trial.alignment().spread(), exponent) * (logarithmic ? 1 : magnitude(trial.predicted()));
        return map(
                trial.reference(),
                k -> Math.abs(
                                logarithmic
                                        ? Math.log((double) reference[k] / predicted[k])
                                        : (double) reference[k] - predicted[k])
                        / unit);
    }

    /** Returns the size by which a signed output's errors are divided, so that cases of any density can be pooled. */
    private static double magnitude(Raster predicted) {
        return predicted.values().length == 1
                ? 1
                : Math.sqrt(finite(predicted)
                                .map(value -> value * value)
                                .average()
                                .orElse(0))
                        + Float.MIN_NORMAL;
    }

    /** Smooths errors over the points at which they are defined. A field's are moved to the template, at half its resolution. */
    private static Raster inTemplate(Raster errors, Alignment alignment) {
        UnaryOperator<Raster> smooth = raster -> isField(raster, alignment)
                ? raster.sampledAt(alignment.fromTemplate())
                        .blurred(FIELD_BLUR)
                        .resized((raster.rows() + 1) / 2, (raster.columns() + 1) / 2)
                : raster.blurred(1 + WALL_BLUR * raster.columns());
        float[] values = errors.values();
        Raster sums = smooth.apply(map(errors, k -> Float.isFinite(values[k]) ? values[k] : 0));
        Raster weights = smooth.apply(map(errors, k -> Float.isFinite(values[k]) ? 1 : 0));
        return map(sums, k -> sums.values()[k] / Math.max(Float.MIN_NORMAL, weights.values()[k]));
    }

    private static Raster inFlow(Raster typical, Raster like, Alignment alignment) {
        Raster resized = typical.resized(like.rows(), like.columns());
        return isField(like, alignment) ? resized.sampledAt(alignment.toTemplate()) : resized;
    }

    private static boolean isField(Raster raster, Alignment alignment) {
        return raster.rows() == alignment.toTemplate().rows()
                && raster.columns() == alignment.toTemplate().columns();
    }

    private static DoubleStream scores(Raster errors, Raster expected) {
        List<Integer> defined = IntStream.range(0, errors.values().length)
                .filter(k -> Float.isFinite(errors.values()[k]))
                .boxed()
                .toList();
        return Lists.evenlySpaced(defined, Math.min(MAX_SCORES_PER_CASE, defined.size())).stream()
                .mapToDouble(k -> errors.values()[k] / expected.values()[k]);
    }

    private static DoubleStream finite(Raster raster) {
        return IntStream.range(0, raster.values().length)
                .mapToDouble(k -> raster.values()[k])
                .filter(Double::isFinite);
    }

    private static Raster map(Raster like, IntToDoubleFunction value) {
        return like.with(HostTensor.of(value, like.values().length).values());
    }
}
