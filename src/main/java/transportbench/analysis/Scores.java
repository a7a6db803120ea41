package transportbench.analysis;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import transportbench.base.UserException;
import transportbench.field.FlowCase;
import transportbench.task.Normaliser;
import transportbench.task.Scale;

/** The metrics of some cases, over all learned fields together and for each alone. */
public record Scores(Metrics overall, Map<String, Metrics> fields) {
    /** Compares each prediction with its reference. The cases are visited once, so they can load on demand. */
    public static Scores of(Normaliser normaliser, Stream<FlowCase> references, UnaryOperator<FlowCase> predictor) {
        return tally(normaliser, references, 1, reference -> {
            FlowCase prediction = predictor.apply(reference);
            return scale -> {
                float[] truth = reference.values(scale.name());
                float[] guess = prediction.values(scale.name());
                return cell -> scale.apply(guess[cell]) - scale.apply(truth[cell]);
            };
        });
    }

    /** What a perfect model can expect to score against references with Gaussian noise; nothing if they have none. */
    public static Optional<Scores> floor(Normaliser normaliser, Stream<FlowCase> references) {
        Scores scores = tally(
                normaliser,
                references.takeWhile(reference -> reference.noise() != null),
                Math.sqrt(2 / Math.PI),
                reference ->
                        scale -> cell -> scale.deviation(reference, Objects.requireNonNull(reference.noise()), cell));
        return Optional.of(scores).filter(found -> !found.fields().isEmpty());
    }

    /** Sums errors, by case, field and cell. An error's magnitude counts {@code meanMagnitude} times in the MAE. */
    private static Scores tally(
            Normaliser normaliser,
            Stream<FlowCase> references,
            double meanMagnitude,
            Function<FlowCase, Function<Scale, IntToDoubleFunction>> errors) {
        Tally overall = new Tally();
        Map<String, Tally> tallies = new LinkedHashMap<>();
        references.forEachOrdered(reference -> {
            Function<Scale, IntToDoubleFunction> ofField = errors.apply(reference);
            for (Scale scale : normaliser.fields()) {
                Tally tally = tallies.computeIfAbsent(scale.name(), name -> new Tally());
                float[] truth = reference.values(scale.name());
                IntToDoubleFunction ofCell = ofField.apply(scale);
                reference.domain().fluidCells().forEach(cell -> {
                    double expected = scale.apply(truth[cell]);
                    double error = ofCell.applyAsDouble(cell);
                    double size = normaliser.physicalL2() ? truth[cell] : expected;
                    double miss =
                            normaliser.physicalL2() ? scale.invert(expected + error) - scale.invert(expected) : error;
                    tally.add(error, miss, size);
                    overall.add(error, miss, size);
                });
                tally.endCase();
            }
            overall.endCase();
        });
        Map<String, Metrics> fields = new LinkedHashMap<>();
        tallies.forEach((name, tally) -> fields.put(name, tally.metrics(meanMagnitude)));
        return new Scores(overall.metrics(meanMagnitude), fields);
    }

    public Metrics field(String name) {
        return Optional.ofNullable(fields.get(name))
                .orElseThrow(() -> UserException.unknown("learned field", name, fields.keySet()));
    }

    private static final class Tally {
        private double values;
        private double absolute;
        private double squared;
        private double cases;
        private double relative;
        private double caseError;
        private double caseReference;

        /** {@code miss} and {@code reference} are in the relative L2's own space. */
        void add(double error, double miss, double reference) {
            values++;
            absolute += Math.abs(error);
            squared += error * error;
            caseError += miss * miss;
            caseReference += reference * reference;
        }

        void endCase() {
            cases++;
            relative += caseError == 0 ? 0 : Math.sqrt(caseError / caseReference);
            caseError = 0;
            caseReference = 0;
        }

        Metrics metrics(double meanMagnitude) {
            return new Metrics(meanMagnitude * absolute / values, squared / values, relative / cases);
        }
    }
}
