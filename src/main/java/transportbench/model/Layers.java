package transportbench.model;

import java.util.stream.IntStream;
import transportbench.tensor.Initialiser;
import transportbench.tensor.Tensor;

/** The layers that architectures share. Each registers its parameters, started as PyTorch starts them. */
final class Layers {
    private static final int MOST_GROUPS = 4;
    private static final int LEAST_GROUP_SIZE = 4;

    private Layers() {}

    /** Maps the last axis to {@code width} channels. */
    static Tensor linear(Tensor x, int width) {
        Initialiser start = fanIn(x.size(-1));
        return x.linear(x.graph().parameter(start, width, x.size(-1)), x.graph().parameter(start, width));
    }

    /** Two linear layers with a GELU between. */
    static Tensor mlp(Tensor x, int hidden, int width) {
        return linear(linear(x, hidden).gelu(), width);
    }

    /** A 3 x 3 convolution. */
    static Tensor conv(Tensor x, int width) {
        return conv(x, width, 3, new int[] {1, 1});
    }

    static Tensor conv(Tensor x, int width, int kernel, int[] stride) {
        Initialiser start = fanIn(x.size(1) * kernel * kernel);
        return x.conv(
                x.graph().parameter(start, width, x.size(1), kernel, kernel),
                x.graph().parameter(start, width),
                stride);
    }

    /** Normalises each case alone, so that a batch can be split without changing its gradient. */
    static Tensor groupNorm(Tensor x) {
        int channels = x.size(1);
        int groups = IntStream.rangeClosed(2, MOST_GROUPS)
                .filter(count -> channels % count == 0 && channels / count >= LEAST_GROUP_SIZE)
                .max()
                .orElse(1);
        return x.groupNorm(
                groups,
                x.graph().parameter(Initialiser.constant(1), channels),
                x.graph().parameter(Initialiser.constant(0), channels));
    }

    /** From (batch, rows, columns, channels) to an image. */
    static Tensor image(Tensor cells) {
        return cells.permute(0, 3, 1, 2);
    }

    /** From an image to (batch, rows, columns, channels). */
    static Tensor cells(Tensor image) {
        return image.permute(0, 2, 3, 1);
    }

    private static Initialiser fanIn(int inputs) {
        return Initialiser.uniform(1 / Math.sqrt(inputs));
    }
}
