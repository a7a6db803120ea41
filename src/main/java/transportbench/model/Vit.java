package transportbench.model;

import transportbench.base.Numbers;
import transportbench.tensor.Graph;
import transportbench.tensor.Initialiser;
import transportbench.tensor.Tensor;

/**
 * Vision transformer: each patch of the grid is a token that attends to all others, and is decoded back to its cells.
 */
final class Vit implements Architecture {
    /** Up to this many cells each way, patches are 5 x 5 and not 8 x 8. */
    private static final int SMALL_GRID = 64;

    @Override
    public String name() {
        return "vit";
    }

    @Override
    public String title() {
        return "ViT";
    }

    @Override
    public Defaults defaults(Preset preset) {
        return preset == Preset.PAPER ? new Defaults(1_020_000, 1e-4, 16, 0) : new Defaults(150_000, 4e-3, 4, 10_000);
    }

    @Override
    public Sizes sizes(Preset preset, Signature signature, int scale) {
        boolean paper = preset == Preset.PAPER;
        int side = Math.max(signature.rows(), signature.columns()) <= SMALL_GRID ? 5 : 8;
        return Sizes.NONE
                .with("token_rows", signature.strip() ? 1 : side)
                .with("token_columns", side)
                .with("layers", paper ? 6 : 3)
                .with("heads", paper ? 8 : 4)
                .with("width", 8 * scale)
                .with("mlp", (paper ? 32 : 16) * scale);
    }

    @Override
    public Spare spare(Sizes scaled) {
        return new Spare("mlp", scaled.get("mlp") / 2, scaled.get("mlp") * 2);
    }

    @Override
    public Tensor forward(Inputs inputs, Sizes sizes) {
        Signature signature = inputs.signature();
        int high = sizes.get("token_rows");
        int wide = sizes.get("token_columns");
        int down = Numbers.ceilDiv(signature.rows(), high);
        int across = Numbers.ceilDiv(signature.columns(), wide);
        int width = sizes.get("width");
        Tensor image = inputs.image().resize(down * high, across * wide);
        Tensor patches = image.reshape(Graph.BATCH, image.size(1), down, high, across, wide)
                .permute(0, 2, 4, 1, 3, 5)
                .reshape(Graph.BATCH, down * across, image.size(1) * high * wide);
        Tensor x = Layers.linear(patches, width)
                .plus(image.graph().parameter(Initialiser.uniform(0.2), down * across, width));
        for (int layer = 0; layer < sizes.get("layers"); layer++) {
            x = Layers.transformer(
                    x,
                    tokens -> Layers.attention(
                            Layers.linear(tokens, width),
                            Layers.project(tokens, width),
                            Layers.linear(tokens, width),
                            sizes.get("heads"),
                            null),
                    sizes.get("mlp"));
        }
        return Layers.linear(Layers.layerNorm(x), signature.fields() * high * wide)
                .reshape(Graph.BATCH, down, across, signature.fields(), high, wide)
                .permute(0, 3, 1, 4, 2, 5)
                .reshape(Graph.BATCH, signature.fields(), down * high, across * wide)
                .resize(signature.rows(), signature.columns());
    }
}
