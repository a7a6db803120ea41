package transportbench.model;

import transportbench.tensor.Graph;
import transportbench.tensor.Tensor;

/**
 * Point transformer: each cell is a point that attends to its 16 nearest neighbours. A learned linear encoding of a
 * neighbour's relative position is added to its key and its value.
 */
final class PointTransformer implements Architecture {
    private static final int HEADS = 4;
    /** A larger grid is learned in patches. */
    private static final int MOST_POINTS = 2500;

    private static final int PATCH_SIDE = 45;

    @Override
    public String name() {
        return "pt";
    }

    @Override
    public String title() {
        return "Point Transformer";
    }

    @Override
    public Defaults defaults(Preset preset) {
        return preset == Preset.PAPER ? new Defaults(1_150_000, 5e-4, 8, 0) : new Defaults(150_000, 3e-3, 1, 3000);
    }

    @Override
    public Sizes sizes(Preset preset, Signature signature, int scale) {
        int layers = preset == Preset.PAPER ? 4 : 3;
        Sizes sizes = Sizes.NONE.with("layers", layers).with("width", 8 * scale).with("mlp", 32 * scale);
        if (signature.cells() <= MOST_POINTS) {
            return sizes;
        }
        int points = PATCH_SIDE * PATCH_SIDE;
        int rows = Math.min(signature.rows(), Math.max(PATCH_SIDE, points / signature.columns()));
        return sizes.with(Tiling.PATCH_ROWS, rows)
                .with(Tiling.PATCH_COLUMNS, Math.min(signature.columns(), points / rows))
                .with(Tiling.REACH, layers * Neighbourhoods.reach(signature.rows(), signature.columns()));
    }

    @Override
    public Spare spare(Sizes scaled) {
        return new Spare("mlp", scaled.get("mlp") / 2, scaled.get("mlp") * 2);
    }

    @Override
    public Tensor forward(Inputs inputs, Sizes sizes) {
        Signature signature = inputs.signature();
        int width = sizes.get("width");
        Tensor cells = inputs.cells();
        Neighbourhoods blocks = new Neighbourhoods(cells);
        Tensor points = blocks.toBlocks(cells.reshape(Graph.BATCH, signature.cells(), cells.size(3)));
        Tensor x = Layers.linear(Layers.hidden(points, width), width);
        for (int layer = 0; layer < sizes.get("layers"); layer++) {
            x = Layers.transformer(x, normed -> attention(normed, blocks), sizes.get("mlp"));
        }
        Tensor fields = blocks.toCells(Layers.linear(Layers.layerNorm(x), signature.fields()));
        return Layers.image(fields.reshape(Graph.BATCH, signature.rows(), signature.columns(), signature.fields()));
    }

    /**
     * The encoding is linear, so a pair's offset splits into a term for each point. The query's term cancels in the
     * softmax of the keys, and comes off the mixed values afterwards; nothing is computed per pair but the score.
     */
    private static Tensor attention(Tensor x, Neighbourhoods blocks) {
        int width = x.size(-1);
        Tensor queries = Layers.linear(x, width);
        Tensor keys = blocks.around(Layers.project(x, width), Layers.project(blocks.keyPositions(), width));
        Tensor plainValues = Layers.linear(x, width);
        Tensor encoding = Layers.matrix(blocks.keyPositions(), width);
        Tensor values = blocks.around(plainValues, blocks.keyPositions().linear(encoding, null));
        return Layers.attention(queries, keys, values, HEADS, blocks.admitted())
                .minus(blocks.queryPositions().linear(encoding, null));
    }
}
