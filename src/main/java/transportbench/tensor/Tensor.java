package transportbench.tensor;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * A value in a {@link Graph}. Each method appends one line to the program and works out the result's shape.
 * Images are (batch, channels, rows, columns), and a negative axis counts from the end.
 */
public final class Tensor {
    /** libtorch's codes for types. */
    static final int FLOAT32 = 6;

    static final int BFLOAT16 = 15;
    private static final int INT64 = 4;
    private static final int FLOAT64 = 7;

    private static final int NO_REDUCTION = 0;

    private final Graph graph;
    private final String name;
    private final int[] shape;

    Tensor(Graph graph, String name, int[] shape) {
        this.graph = graph;
        this.name = name;
        this.shape = shape;
    }

    public Graph graph() {
        return graph;
    }

    public int size(int axis) {
        return shape[Math.floorMod(axis, shape.length)];
    }

    // Element by element, with broadcasting

    public Tensor plus(Tensor other) {
        return graph.compute(broadcast(shape, other.shape), "add", this, other);
    }

    public Tensor plus(double term) {
        return graph.compute(shape, "add", this, term);
    }

    public Tensor minus(Tensor other) {
        return graph.compute(broadcast(shape, other.shape), "sub", this, other);
    }

    public Tensor times(Tensor other) {
        return graph.compute(broadcast(shape, other.shape), "mul", this, other);
    }

    public Tensor times(double factor) {
        return graph.compute(shape, "mul", this, factor);
    }

    public Tensor over(Tensor other) {
        return graph.compute(broadcast(shape, other.shape), "div", this, other);
    }

    public Tensor inDoublePrecision() {
        return graph.compute(shape, "to", this, FLOAT64);
    }

    public Tensor inSinglePrecision() {
        return graph.compute(shape, "to", this, FLOAT32);
    }

    public Tensor log10() {
        return graph.compute(shape, "log10", this);
    }

    public Tensor tanh() {
        return graph.compute(shape, "tanh", this);
    }

    public Tensor clamp(double lowest, double highest) {
        return graph.compute(shape, "clamp", this, lowest, highest);
    }

    public Tensor clamp(Tensor lowest, Tensor highest) {
        return graph.compute(shape, "clamp", this, lowest, highest);
    }

    public Tensor exp() {
        return graph.compute(shape, "exp", this);
    }

    /** The square of the difference, in one pass over memory each way. */
    public Tensor minusSquared(Tensor other) {
        return graph.compute(broadcast(shape, other.shape), "mse_loss", this, other, NO_REDUCTION);
    }

    public Tensor pow(double exponent) {
        return graph.compute(shape, "pow", this, exponent);
    }

    public Tensor abs() {
        return graph.compute(shape, "abs", this);
    }

    public Tensor gelu() {
        return graph.compute(shape, "gelu", this);
    }

    // Reductions and products

    /** Along the last axis. */
    public Tensor least() {
        return graph.compute(Arrays.copyOf(shape, shape.length - 1), "amin", this, new int[] {-1});
    }

    public Tensor sum() {
        return graph.compute(new int[0], "sum", this);
    }

    public Tensor sum(int axis) {
        return graph.compute(
                ArrayUtils.remove(shape, Math.floorMod(axis, shape.length)), "sum", this, new int[] {axis});
    }

    /** The matrix product over the last two axes. */
    public Tensor matmul(Tensor right) {
        require(size(-1) == right.size(-2), "matmul", right.shape);
        int[] batch =
                broadcast(Arrays.copyOf(shape, shape.length - 2), Arrays.copyOf(right.shape, right.shape.length - 2));
        return graph.compute(ArrayUtils.addAll(batch, size(-2), right.size(-1)), "matmul", this, right);
    }

    /** Maps the last axis through a weight of shape (out, in). */
    public Tensor linear(Tensor weight, @Nullable Tensor bias) {
        return graph.compute(with(-1, weight.size(0)), "self.dense", this, weight, bias);
    }

    /** Normalises the last axis. */
    public Tensor layerNorm(Tensor gain, Tensor bias) {
        return graph.compute(shape, "layer_norm", this, new int[] {size(-1)}, gain, bias);
    }

    /**
     * Scaled dot-product attention of these queries, all as (batch, heads, tokens, channels); {@code bias} adds to the
     * scores.
     */
    public Tensor attend(Tensor keys, Tensor values, @Nullable Tensor bias) {
        return graph.compute(shape, "self.attend", this, keys, values, bias);
    }

    // Images

    /** A convolution with an odd kernel, padded with zeros so that a stride of 1 keeps the size. */
    public Tensor conv(Tensor weight, @Nullable Tensor bias, int[] stride) {
        int[] padding = {weight.size(2) / 2, weight.size(3) / 2};
        return graph.compute(strided(weight.size(0), stride), "conv2d", this, weight, bias, stride, padding);
    }

    /** The transposed convolution that doubles the rows and columns, for a weight of shape (in, out, 4, 4). */
    public Tensor convDoubling(Tensor weight) {
        int[] doubled = {size(0), weight.size(1), 2 * size(2), 2 * size(3)};
        return graph.compute(doubled, "conv_transpose2d", this, weight, null, new int[] {2, 2}, new int[] {1, 1});
    }

    /**
     * The same as {@link #enlarge} to twice the size and a 3 x 3 {@link #conv}, with four products for every nine. Taps
     * that would read copies of one cell are summed first.
     */
    public Tensor enlargeAndConv(Tensor weight) {
        Tensor turned = graph.compute(weight.shape, "flip", weight, new int[] {2, 3});
        int[] ones = {1, 1};
        int[] summed = {weight.size(0), weight.size(1), 4, 4};
        return convDoubling(graph.compute(summed, "avg_pool2d", turned, new int[] {2, 2}, ones, ones, false, true, 1)
                .permute(1, 0, 2, 3));
    }

    /** Cuts the image, or pads it with zeros, at its last rows and columns. */
    public Tensor resize(int rows, int columns) {
        int[] padding = {0, columns - size(3), 0, rows - size(2)};
        return rows == size(2) && columns == size(3)
                ? this
                : graph.compute(new int[] {size(0), size(1), rows, columns}, "constant_pad_nd", this, padding);
    }

    /** Averages blocks of cells; a block at an odd edge is smaller. */
    public Tensor pool(int[] block) {
        return graph.compute(strided(size(1), block), "avg_pool2d", this, block, block, new int[] {0, 0}, true, false);
    }

    /** Repeats cells to reach a larger size. */
    public Tensor enlarge(int rows, int columns) {
        return graph.compute(
                new int[] {size(0), size(1), rows, columns}, "upsample_nearest2d", this, new int[] {rows, columns});
    }

    public Tensor groupNorm(int groups, Tensor gain, Tensor bias) {
        return graph.compute(shape, "group_norm", this, groups, gain, bias);
    }

    /** The same image with each cell's channels side by side in memory, where convolutions run faster. */
    public Tensor channelsLast() {
        return graph.compute(shape, "contiguous", this, "memory_format=2");
    }

    // Shapes

    public Tensor reshape(int... sizes) {
        require(Array.size(sizes) == Array.size(shape), "reshape", sizes);
        return graph.view(sizes, "reshape", this, inferringBatch(sizes));
    }

    public Tensor permute(int... axes) {
        return graph.view(Arrays.stream(axes).map(this::size).toArray(), "permute", this, axes);
    }

    public Tensor narrow(int axis, int start, int length) {
        return length == size(axis) ? this : graph.view(with(axis, length), "narrow", this, axis, start, length);
    }

    /** An image for each channel. Unlike as many narrowings, they gather their gradients in one pass. */
    public List<Tensor> channels() {
        Tensor list = graph.view(shape, "chunk", this, size(1), 1);
        return IntStream.range(0, size(1))
                .mapToObj(k -> new Tensor(graph, list + "[" + k + "]", with(1, 1)))
                .toList();
    }

    /** Repeats axes of size 1. */
    public Tensor expand(int... sizes) {
        return graph.view(sizes, "expand", this, inferringBatch(sizes));
    }

    /** Repeats a first axis of size 1 for each case of another tensor's batch. */
    public Tensor repeatFor(Tensor batch) {
        String sizes = "[torch.size(" + batch + ", 0)" + ", -1".repeat(shape.length - 1) + "]";
        return graph.view(with(0, batch.size(0)), "expand", this, sizes);
    }

    /** The entries along an axis at the given whole-numbered places. */
    public Tensor gather(int axis, Tensor places) {
        return graph.compute(with(axis, places.size(0)), "index_select", this, axis, places.whole());
    }

    /** Widens the last axis to {@code size}: 0 at the places that it lists, and minus infinity elsewhere. */
    public Tensor admitting(int size) {
        Tensor closed = graph.compute(with(-1, size), "new_full", this, with(-1, size), "float(\"-inf\")");
        return graph.compute(closed.shape, "scatter", closed, -1, whole(), 0.0);
    }

    /** The same values in another tensor's number type. Constants stay in float32 until this is called. */
    public Tensor like(Tensor other) {
        return graph.view(shape, "type_as", this, other);
    }

    public static Tensor concat(int axis, Tensor... parts) {
        int[] shape = parts[0].with(
                axis, Arrays.stream(parts).mapToInt(part -> part.size(axis)).sum());
        return parts[0].graph.compute(shape, "cat", List.of(parts), axis);
    }

    /** The tensor's name in the program. */
    @Override
    public String toString() {
        return name;
    }

    private Tensor whole() {
        return graph.view(shape, "to", this, INT64);
    }

    private int[] with(int axis, int size) {
        int[] result = shape.clone();
        result[Math.floorMod(axis, shape.length)] = size;
        return result;
    }

    private int[] strided(int channels, int[] stride) {
        return new int[] {size(0), channels, (size(2) - 1) / stride[0] + 1, (size(3) - 1) / stride[1] + 1};
    }

    private static int[] inferringBatch(int[] sizes) {
        return Arrays.stream(sizes).map(size -> Math.max(size, -1)).toArray();
    }

    private int[] broadcast(int[] a, int[] b) {
        int[] result = (a.length >= b.length ? a : b).clone();
        for (int back = 1; back <= Math.min(a.length, b.length); back++) {
            int left = a[a.length - back];
            int right = b[b.length - back];
            require(left == right || left == 1 || right == 1, "broadcast", b);
            result[result.length - back] = left == 1 ? right : left;
        }
        return result;
    }

    private void require(boolean fits, String operation, int[] other) {
        if (!fits) {
            throw new IllegalArgumentException(
                    "Cannot " + operation + " " + Arrays.toString(shape) + " and " + Arrays.toString(other));
        }
    }
}
