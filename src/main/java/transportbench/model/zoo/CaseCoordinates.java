package transportbench.model.zoo;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import transportbench.model.CaseEncoder;
import transportbench.model.InputTensors;
import transportbench.task.FieldScaler;
import transportbench.tensor.graph.SymbolicTensor;

/**
 * Places the cases in the space over which {@link Warp} interpolates. Its axes are the parameters that vary in training
 * and any {@link InputModes}. A positive parameter that varies twofold is replaced by its logarithm, since flows
 * follow power laws, and is scaled to [-1, 1] again.
 */
final class CaseCoordinates {
    /** A parameter is held above this fraction of its lowest training value, so that it has a logarithm. */
    private static final double FLOOR = 0.01;

    private final List<FieldScaler> scalers;
    private final Optional<InputModes> inputModes;
    private final int[] axes;

    CaseCoordinates(CaseEncoder encoder, List<CaseEncoder.Encoded> training) {
        scalers = encoder.parameters();
        inputModes = InputModes.fit(training);
        List<float[]> features = training.stream().map(this::features).toList();
        axes = IntStream.range(0, features.get(0).length)
                .filter(k -> features.stream().anyMatch(each -> each[k] != features.get(0)[k]))
                .toArray();
    }

    private float[] features(CaseEncoder.Encoded example) {
        return inputModes
                .map(modes -> modes.features(example))
                .orElse(example.conditions().values());
    }

    double[] of(CaseEncoder.Encoded example) {
        return of(features(example));
    }

    /** Returns the point of a case's scaled parameters and coefficients. If no axis varies, all cases share one point. */
    double[] of(float[] features) {
        return axes.length == 0
                ? new double[1]
                : Arrays.stream(axes)
                        .mapToDouble(k -> logarithmic(k)
                                .map(scaler -> scaler.apply(
                                        Math.max(floor(k), scalers.get(k).invert(features[k]))))
                                .orElse((double) features[k]))
                        .toArray();
    }

    /** Returns the same points as a part of a program, in float64. */
    SymbolicTensor of(InputTensors inputs) {
        if (axes.length == 0) {
            return inputs.geometry()
                    .builder()
                    .constant(k -> 0, 1, 1)
                    .expandToBatch(inputs.geometry())
                    .toFloat64();
        }
        SymbolicTensor features = inputModes
                .map(modes -> modes.features(inputs))
                .orElse(inputs.conditions())
                .toFloat64();
        return SymbolicTensor.concat(
                1,
                Arrays.stream(axes)
                        .mapToObj(k -> logarithmic(k)
                                .map(scaler -> features.narrow(1, k, 1)
                                        .times(scalers.get(k).divisor())
                                        .plus(scalers.get(k).offset())
                                        .clamp(floor(k), Float.MAX_VALUE)
                                        .log10()
                                        .plus(-scaler.offset())
                                        .times(1 / scaler.divisor()))
                                .orElseGet(() -> features.narrow(1, k, 1)))
                        .toArray(SymbolicTensor[]::new));
    }

    private double floor(int axis) {
        return FLOOR * scalers.get(axis).invert(-1);
    }

    /** Returns the logarithmic scaler that replaces an axis's linear one, if it gets one. */
    private Optional<FieldScaler> logarithmic(int axis) {
        if (axis >= scalers.size() || scalers.get(axis).logarithmic()) {
            return Optional.empty();
        }
        double lowest = scalers.get(axis).invert(-1);
        double highest = scalers.get(axis).invert(1);
        return lowest > FLOOR * FLOOR * highest && highest >= 2 * lowest
                ? Optional.of(new FieldScaler(
                        scalers.get(axis).name(),
                        true,
                        Math.log10(lowest * highest) / 2,
                        Math.log10(highest / lowest) / 2))
                : Optional.empty();
    }
}
