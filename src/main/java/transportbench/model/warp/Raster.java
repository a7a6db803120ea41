package transportbench.model.warp;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * An image of several channels on the unit square. Its first and last rows and columns lie on the square's edges, so
 * rasters of different sizes cover the same region.
 *
 * @param values the channels one after another, each in row-major order
 */
public record Raster(int channels, int rows, int columns, float[] values) {

    static Raster zeros(int channels, int rows, int columns) {
        return new Raster(channels, rows, columns, new float[channels * rows * columns]);
    }

    int cells() {
        return rows * columns;
    }

    /** Returns a raster of this size with other values, which may have another number of channels. */
    public Raster with(float[] other) {
        return new Raster(other.length / cells(), rows, columns, other);
    }

    /** Returns the position of a row or a column among that many, from 0 to 1. */
    static double position(int index, int count) {
        return index / Math.max(1.0, count - 1);
    }

    /** Interpolates every channel bilinearly. A point outside the square takes the value at the nearest edge. */
    void sample(double x, double y, double[] result) {
        double column = Math.max(0, Math.min(1, x)) * (columns - 1);
        double row = Math.max(0, Math.min(1, y)) * (rows - 1);
        int left = (int) column;
        int bottom = (int) row;
        int right = left < columns - 1 ? 1 : 0;
        int up = bottom < rows - 1 ? columns : 0;
        double across = column - left;
        for (int channel = 0, k = bottom * columns + left; channel < channels; channel++, k += cells()) {
            double lower = values[k] + across * (values[k + right] - values[k]);
            double upper = values[k + up] + across * (values[k + up + right] - values[k + up]);
            result[channel] = lower + (row - bottom) * (upper - lower);
        }
    }

    /**
     * Returns the raster whose value at each point is this one's at that point plus the displacement there.
     *
     * @param displacement x and y in units of the square's side, at any resolution
     */
    public Raster sampledAt(Raster displacement) {
        Raster shift = displacement.resized(rows, columns);
        Raster result = zeros(channels, rows, columns);
        double[] sample = new double[channels];
        for (int row = 0, cell = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++, cell++) {
                sample(
                        position(column, columns) + shift.values[cell],
                        position(row, rows) + shift.values[cells() + cell],
                        sample);
                for (int channel = 0; channel < channels; channel++) {
                    result.values[channel * cells() + cell] = (float) sample[channel];
                }
            }
        }
        return result;
    }

    /** Interpolates bilinearly along an axis that grows, and averages with a tent filter along one that shrinks. */
    public Raster resized(int newRows, int newColumns) {
        float[] resizedRows = filter(values, rows, columns, newRows, 1);
        return new Raster(channels, newRows, newColumns, filter(resizedRows, columns, 1, newColumns, 1));
    }

    /** Returns this raster averaged with a tent filter, whose weight falls to zero at that many cells. */
    public Raster blurred(double radius) {
        return with(filter(filter(values, rows, columns, rows, radius), columns, 1, columns, radius));
    }

    /** Resamples one axis, whose neighbouring values are {@code stride} apart. */
    private static float[] filter(float[] source, int size, int stride, int newSize, double minRadius) {
        if (size == newSize && minRadius == 1) {
            return source;
        }
        int blocks = source.length / (size * stride);
        float[] result = new float[blocks * newSize * stride];
        double radius = Math.max(minRadius, (size - 1) / Math.max(1.0, newSize - 1));
        for (int index = 0; index < newSize; index++) {
            double centre = position(index, newSize) * (size - 1);
            int first = (int) Math.max(0, Math.ceil(centre - radius));
            double[] weights = IntStream.rangeClosed(first, (int) Math.min(size - 1, centre + radius))
                    .mapToDouble(k -> Math.max(0, radius - Math.abs(k - centre)))
                    .toArray();
            double total = Arrays.stream(weights).sum();
            for (int tap = 0; tap < weights.length; tap++) {
                float weight = (float) (weights[tap] / total);
                for (int block = 0; block < blocks; block++) {
                    int from = (block * size + first + tap) * stride;
                    int to = (block * newSize + index) * stride;
                    for (int k = 0; k < stride; k++) {
                        result[to + k] += weight * source[from + k];
                    }
                }
            }
        }
        return result;
    }

    /** Returns the channels, then their derivatives along x, and then those along y, by central differences. */
    Raster withGradients() {
        float[] all = Arrays.copyOf(values, 3 * values.length);
        for (int k = 0; k < values.length; k++) {
            all[values.length + k] = derivative(k, k % columns, columns, 1);
            all[2 * values.length + k] = derivative(k, k / columns % rows, rows, columns);
        }
        return with(all);
    }

    private float derivative(int element, int index, int size, int stride) {
        int back = index > 0 ? 1 : 0;
        int ahead = index < size - 1 ? 1 : 0;
        return (values[element + ahead * stride] - values[element - back * stride])
                * (size - 1)
                / Math.max(1, back + ahead);
    }
}
