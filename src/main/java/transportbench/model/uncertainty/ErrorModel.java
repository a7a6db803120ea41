package transportbench.model.uncertainty;

import java.util.function.UnaryOperator;
import java.util.function.IntToDoubleFunction;
import transportbench.tensor.graph.HostTensor;
import transportbench.model.warp.Alignment;
import java.util.List;
import java.util.stream.IntStream;
import transportbench.base.Lists;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.function.IntFunction;
import transportbench.model.warp.Raster;
/**
 * What held-out cases showed about the error of one output. The error at a point is the product of three factors: the
 * model's own spread for the case, the typical error at that place, and a quantile that the held-out cases calibrate.
 *
 * @param logarithmic whether the output is positive, so that its error is measured as a ratio
 * @param typical the mean absolute error for each unit of spread. For a field it lies in the template's coordinates, so
 *     it moves with the shocks.
 * @param quantiles the third factor at each of the {@link Calibration#LEVELS}
 */
record ErrorModel(boolean logarithmic, Raster typical, float[] quantiles) {
    /** The radius over which the typical error is averaged, in cells of a field and as a fraction of a wall. */
    private static final double FIELD_BLUR = 2;

    private static final double WALL_BLUR = 0.02;

    /** The typical error is at least this fraction of its mean, so that no band is closed where the cases happened to agree. */
    private static final double FLOOR = 1e-4;

    private static final int MAX_SCORES_PER_CASE = 2000;

    /** One output of a held-out case, and its prediction by a model that was fitted without it. */
    record Trial(Raster reference, Raster predicted, Alignment alignment) {}

    /** Returns nothing unless the output is defined in two trials. */
    static Optional<ErrorModel> fit(List<Trial> all) {
        List<Trial> trials = all.stream()
                .filter(trial -> finite(trial.reference()).findAny().isPresent() && finite(trial.predicted()).findAny().isPresent())
                .toList();
        if (trials.size() < 2) {
            return Optional.empty();
        }
        boolean logarithmic = trials.stream()
                .flatMapToDouble(trial -> DoubleStream.concat(finite(trial.reference()), finite(trial.predicted())))
                .allMatch(value -> value > 0);
        List<Raster> errors = trials.stream().map(trial -> errors(trial, logarithmic)).toList();
        List<Raster> maps = IntStream.range(0, trials.size())
                .mapToObj(n -> inTemplate(errors.get(n), trials.get(n).alignment()))
                .toList();
        float[] sums = HostTensor.of(k -> maps.stream().mapToDouble(map -> map.values()[k]).sum(), maps.get(0).values().length).values();
        double floor = Math.max(Float.MIN_NORMAL, FLOOR * finite(maps.get(0).with(sums)).average().orElse(0) / maps.size());
        // Each case is scored against the typical error of the others, as a new case will be.
        double[] scores = IntStream.range(0, trials.size())
                .mapToObj(n -> scores(
                        errors.get(n),
                        inFlow(map(maps.get(n), k -> floor + Math.max(0, sums[k] - maps.get(n).values()[k]) / (maps.size() - 1)), errors.get(n), trials.get(n).alignment())))
                .flatMapToDouble(Function.identity())
                .sorted()
                .toArray();
        float[] quantiles = HostTensor.of(
                        k -> scores[(int) Math.min(scores.length, Math.ceil(Calibration.LEVELS.get(k) * (scores.length + 1))) - 1],
                        Calibration.LEVELS.size())
                .values();
        return Optional.of(new ErrorModel(logarithmic, map(maps.get(0), k -> floor + sums[k] / maps.size()), quantiles));
    }

    /** Returns the band around predicted values at each of the levels, by its index. */
    IntFunction<Band> bands(Raster predicted, Alignment alignment) {
        float[] values = predicted.values();
        float[] expected = inFlow(typical, predicted, alignment).values();
        double unit = alignment.spread() * (logarithmic ? 1 : magnitude(predicted));
        DoubleFunction<float[]> end = factor -> map(predicted, k -> logarithmic
                        ? values[k] * Math.exp(factor * unit * expected[k])
                        : values[k] + factor * unit * expected[k])
                .values();
        return level -> new Band(end.apply(-quantiles[level]), end.apply(quantiles[level]));
    }

    /** Returns the absolute errors for each unit of spread, which are NaN where the output is undefined. */
    private static Raster errors(Trial trial, boolean logarithmic) {
        float[] reference = trial.reference().values();
        float[] predicted = trial.predicted().values();
        double unit = trial.alignment().spread() * (logarithmic ? 1 : magnitude(trial.predicted()));
        return map(trial.reference(), k -> Math.abs(logarithmic ? Math.log((double) reference[k] / predicted[k]) : (double) reference[k] - predicted[k]) / unit);
    }

    /** Returns the size by which a signed output's errors are divided, so that cases of any density can be pooled. */
    private static double magnitude(Raster predicted) {
        return predicted.values().length == 1
                ? 1
                : Math.sqrt(finite(predicted).map(value -> value * value).average().orElse(0)) + Float.MIN_NORMAL;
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
        return raster.rows() == alignment.toTemplate().rows() && raster.columns() == alignment.toTemplate().columns();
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
