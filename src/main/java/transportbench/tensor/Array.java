package transportbench.tensor;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Values on the Java side, in row-major order. */
public record Array(int[] shape, float[] values) {
    public Array {
        if (size(shape) != values.length) {
            throw new IllegalArgumentException(values.length + " values for shape " + Arrays.toString(shape));
        }
    }

    public static Array of(IntToDoubleFunction valueAt, int... shape) {
        float[] values = new float[Math.toIntExact(size(shape))];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) valueAt.applyAsDouble(i);
        }
        return new Array(shape, values);
    }

    public static Array vector(double... values) {
        return of(i -> values[i], values.length);
    }

    public boolean finite() {
        for (float value : values) {
            if (!Float.isFinite(value)) {
                return false;
            }
        }
        return true;
    }

    Array minus(Array other) {
        return of(k -> values[k] - other.values[k], shape);
    }

    double norm() {
        double sum = 0;
        for (float value : values) {
            sum += (double) value * value;
        }
        return Math.sqrt(sum);
    }

    /** The number of values in a shape; per case, if the shape has a batch axis. */
    static long size(int[] shape) {
        return Math.abs(Arrays.stream(shape).asLongStream().reduce(1, Math::multiplyExact));
    }
}
