package transportbench.tensor.graph;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * A tensor in a program that a {@link ProgramBuilder} is building. Each operation appends TorchScript to the program
 * and infers the shape of its result. Images are (batch, channels, rows, columns), and a negative axis counts from the
 * end.
 */
public final class SymbolicTensor {
    /** libtorch's code for a dtype, as are the next three constants. */
    public static final int FLOAT32 = 6;

    public static final int BFLOAT16 = 15;
    private static final int INT64 = 4;
    private static final int FLOAT64 = 7;

    private static final int NO_REDUCTION = 0;
    private static final int BILINEAR = 0;
    private static final int BORDER_PADDING = 1;

    private final ProgramBuilder builder;
    private final String name;
    private final int[] shape;

    SymbolicTensor(ProgramBuilder builder, String name, int[] shape) {
        this.builder = builder;
        this.name = name;
        this.shape = shape;
    }

    public ProgramBuilder builder() {
        return builder;
    }

    public int size(int axis) {
        return shape[Math.floorMod(axis, shape.length)];
    }

    // Element-wise operations, with broadcasting

    public SymbolicTensor plus(SymbolicTensor other) {
        return builder.compute(broadcast(shape, other.shape), "add", this, other);
    }

    public SymbolicTensor plus(double term) {
        return builder.compute(shape, "add", this, term);
    }

    public SymbolicTensor minus(SymbolicTensor other) {
        return builder.compute(broadcast(shape, other.shape), "sub", this, other);
    }

    public SymbolicTensor times(SymbolicTensor other) {
        return builder.compute(broadcast(shape, other.shape), "mul", this, other);
    }

    public SymbolicTensor times(double factor) {
        return builder.compute(shape, "mul", this, factor);
    }

    public SymbolicTensor dividedBy(SymbolicTensor other) {
        return builder.compute(broadcast(shape, other.shape), "div", this, other);
    }

    public SymbolicTensor toFloat64() {
        return builder.compute(shape, "to", this, FLOAT64);
    }

    public SymbolicTensor toFloat32() {
        return builder.compute(shape, "to", this, FLOAT32);
    }

    public SymbolicTensor log10() {
        return builder.compute(shape, "log10", this);
    }

    public SymbolicTensor tanh() {
        return builder.compute(shape, "tanh", this);
    }

    public SymbolicTensor clamp(double min, double max) {
        return builder.compute(shape, "clamp", this, min, max);
    }

    public SymbolicTensor clamp(SymbolicTensor min, SymbolicTensor max) {
        return builder.compute(shape, "clamp", this, min, max);
    }

    public SymbolicTensor exp() {
        return builder.compute(shape, "exp", this);
    }

    /** Returns the element-wise squared difference. The forward and the backward pass each take one kernel. */
    public SymbolicTensor squaredError(SymbolicTensor other) {
        return builder.compute(broadcast(shape, other.shape), "mse_loss", this, other, NO_REDUCTION);
    }

    public SymbolicTensor pow(double exponent) {
        return builder.compute(shape, "pow", this, exponent);
    }

    public SymbolicTensor abs() {
        return builder.compute(shape, "abs", this);
    }

    public SymbolicTensor gelu() {
        return builder.compute(shape, "gelu", this);
    }

    // Reductions and products

    /** Returns the minimum along the last axis. */
    public SymbolicTensor amin() {
        return builder.compute(Arrays.copyOf(shape, shape.length - 1), "amin", this, new int[] {-1});
    }

    public SymbolicTensor sum() {
        return builder.compute(new int[0], "sum", this);
    }

    public SymbolicTensor sum(int axis) {
        return builder.compute(
                ArrayUtils.remove(shape, Math.floorMod(axis, shape.length)), "sum", this, new int[] {axis});
    }

    /** Returns the matrix product over the last two axes. */
    public SymbolicTensor matmul(SymbolicTensor right) {
        require(size(-1) == right.size(-2), "matmul", right.shape);
        int[] batch =
                broadcast(Arrays.copyOf(shape, shape.length - 2), Arrays.copyOf(right.shape, right.shape.length - 2));
        return builder.compute(ArrayUtils.addAll(batch, size(-2), right.size(-1)), "matmul", this, right);
    }

    /** Applies a linear layer to the last axis, with a weight of shape (out, in). */
    public SymbolicTensor linear(SymbolicTensor weight, @Nullable SymbolicTensor bias) {
        return builder.compute(shapeWith(-1, weight.size(0)), "self.dense", this, weight, bias);
    }

    /** Normalises the last axis. */
    public SymbolicTensor layerNorm(SymbolicTensor weight, SymbolicTensor bias) {
        return builder.compute(shape, "layer_norm", this, new int[] {size(-1)}, weight, bias);
    }

    /**
     * Applies attention with this tensor as the queries. Queries, keys and values are (batch, heads, tokens, channels),
     * and {@code bias} is added to the scores.
     */
    public SymbolicTensor scaledDotProductAttention(
            SymbolicTensor keys, SymbolicTensor values, @Nullable SymbolicTensor bias) {
        return builder.compute(shape, "self.attend", this, keys, values, bias);
    }

    // Images

    /** Applies a convolution with an odd kernel size, zero-padded so that a stride of 1 keeps the image size. */
    public SymbolicTensor conv2d(SymbolicTensor weight, @Nullable SymbolicTensor bias, int[] stride) {
        int[] padding = {weight.size(2) / 2, weight.size(3) / 2};
        return builder.compute(stridedShape(weight.size(0), stride), "conv2d", this, weight, bias, stride, padding);
    }

    /** Applies a transposed convolution that doubles the rows and columns. The weight is (in, out, 4, 4). */
    public SymbolicTensor convTranspose2d(SymbolicTensor weight) {
        int[] doubled = {size(0), weight.size(1), 2 * size(2), 2 * size(3)};
        return builder.compute(doubled, "conv_transpose2d", this, weight, null, new int[] {2, 2}, new int[] {1, 1});
    }

    /**
     * Computes {@link #upsampleNearest} to twice the size followed by a 3 x 3 {@link #conv2d}, as one transposed
     * convolution. Kernel entries that would read copies of the same cell are summed first, which leaves four
     * multiplications in place of nine.
     */
    public SymbolicTensor upsampleAndConv(SymbolicTensor weight) {
        SymbolicTensor flipped = builder.compute(weight.shape, "flip", weight, new int[] {2, 3});
        int[] ones = {1, 1};
        int[] summedShape = {weight.size(0), weight.size(1), 4, 4};
        return convTranspose2d(
                builder.compute(summedShape, "avg_pool2d", flipped, new int[] {2, 2}, ones, ones, false, true, 1)
                        .permute(1, 0, 2, 3));
    }

    /** Crops the image, or pads it with zeros, at its last rows and columns. */
    public SymbolicTensor padOrCrop(int rows, int columns) {
        int[] padding = {0, columns - size(3), 0, rows - size(2)};
        return rows == size(2) && columns == size(3)
                ? this
                : builder.compute(new int[] {size(0), size(1), rows, columns}, "constant_pad_nd", this, padding);
    }

    /** Averages non-overlapping blocks of cells. A block that overhangs the edge averages only the cells inside. */
    public SymbolicTensor avgPool2d(int[] kernelSize) {
        return builder.compute(
                stridedShape(size(1), kernelSize),
                "avg_pool2d",
                this,
                kernelSize,
                kernelSize,
                new int[] {0, 0},
                true,
                false);
    }

    public SymbolicTensor upsampleNearest(int rows, int columns) {
        return builder.compute(
                new int[] {size(0), size(1), rows, columns}, "upsample_nearest2d", this, new int[] {rows, columns});
    }

    /**
     * Interpolates the image bilinearly at points, which are (batch, rows, columns, x and y). The centres of the outermost
     * cells are at -1 and 1, and a point beyond them takes the value at the edge.
     */
    public SymbolicTensor gridSample(SymbolicTensor points) {
        int[] sampled = {size(0), size(1), points.size(1), points.size(2)};
        return builder.compute(sampled, "grid_sampler", this, points, BILINEAR, BORDER_PADDING, true);
    }

    public SymbolicTensor groupNorm(int groups, SymbolicTensor weight, SymbolicTensor bias) {
        return builder.compute(shape, "group_norm", this, groups, weight, bias);
    }

    /** Converts the image to the channels-last memory format, in which convolutions run faster. */
    public SymbolicTensor channelsLast() {
        return builder.compute(shape, "contiguous", this, "memory_format=2");
    }

    // Shapes

    public SymbolicTensor reshape(int... sizes) {
        require(HostTensor.numel(sizes) == HostTensor.numel(shape), "reshape", sizes);
        return builder.view(sizes, "reshape", this, withInferredBatch(sizes));
    }

    public SymbolicTensor permute(int... axes) {
        return builder.view(Arrays.stream(axes).map(this::size).toArray(), "permute", this, axes);
    }

    public SymbolicTensor narrow(int axis, int start, int length) {
        return length == size(axis) ? this : builder.view(shapeWith(axis, length), "narrow", this, axis, start, length);
    }

    /** Splits an image into single channels. Unlike one narrow per channel, this needs only one backward kernel. */
    public List<SymbolicTensor> splitChannels() {
        SymbolicTensor list = builder.view(shape, "chunk", this, size(1), 1);
        return IntStream.range(0, size(1))
                .mapToObj(k -> new SymbolicTensor(builder, list + "[" + k + "]", shapeWith(1, 1)))
                .toList();
    }

    /** Repeats axes of size 1. */
    public SymbolicTensor expand(int... sizes) {
        return builder.view(sizes, "expand", this, withInferredBatch(sizes));
    }

    /** Expands a first axis of size 1 to the batch size of another tensor. */
    public SymbolicTensor expandToBatch(SymbolicTensor batch) {
        String sizes = "[torch.size(" + batch + ", 0)" + ", -1".repeat(shape.length - 1) + "]";
        return builder.view(shapeWith(0, batch.size(0)), "expand", this, sizes);
    }

    /** Selects entries along an axis. The indices are cast to integers. */
    public SymbolicTensor indexSelect(int axis, SymbolicTensor indices) {
        return builder.compute(shapeWith(axis, indices.size(0)), "index_select", this, axis, indices.toInt64());
    }

    /**
     * Turns the indices along the last axis into an additive attention mask of length {@code size}, which is 0 at those
     * indices and minus infinity elsewhere.
     */
    public SymbolicTensor toAttentionMask(int size) {
        SymbolicTensor masked =
                builder.compute(shapeWith(-1, size), "new_full", this, shapeWith(-1, size), "float(\"-inf\")");
        return builder.compute(masked.shape, "scatter", masked, -1, toInt64(), 0.0);
    }

    /** Casts to another tensor's dtype. Constants stay in float32 until they are cast in this way. */
    public SymbolicTensor typeAs(SymbolicTensor other) {
        return builder.view(shape, "type_as", this, other);
    }

    public static SymbolicTensor concat(int axis, SymbolicTensor... parts) {
        int[] shape = parts[0].shapeWith(
                axis, Arrays.stream(parts).mapToInt(part -> part.size(axis)).sum());
        return parts[0].builder.compute(shape, "cat", List.of(parts), axis);
    }

    /** Returns the tensor's variable name in the program. */
    @Override
    public String toString() {
        return name;
    }

    private SymbolicTensor toInt64() {
        return builder.view(shape, "to", this, INT64);
    }

    private int[] shapeWith(int axis, int size) {
        int[] result = shape.clone();
        result[Math.floorMod(axis, shape.length)] = size;
        return result;
    }

    private int[] stridedShape(int channels, int[] stride) {
        return new int[] {size(0), channels, (size(2) - 1) / stride[0] + 1, (size(3) - 1) / stride[1] + 1};
    }

    private static int[] withInferredBatch(int[] sizes) {
        return Arrays.stream(sizes).map(size -> Math.max(size, -1)).toArray();
    }

    private int[] broadcast(int[] a, int[] b) {
        int[] result = (a.length >= b.length ? a : b).clone();
        for (int fromEnd = 1; fromEnd <= Math.min(a.length, b.length); fromEnd++) {
            int left = a[a.length - fromEnd];
            int right = b[b.length - fromEnd];
            require(left == right || left == 1 || right == 1, "broadcast", b);
            result[result.length - fromEnd] = left == 1 ? right : left;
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
