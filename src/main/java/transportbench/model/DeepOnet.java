package transportbench.model;

import transportbench.tensor.Graph;
import transportbench.tensor.Initialiser;
import transportbench.tensor.Tensor;

/** DeepONet: a trunk that maps each point to basis functions, and a branch that maps a case to their coefficients. */
final class DeepOnet implements Architecture {
    private static final int LAYERS = 4;

    @Override
    public String name() {
        return "deeponet";
    }

    @Override
    public String title() {
        return "DeepONet";
    }

    @Override
    public Defaults defaults(Preset preset) {
        return preset == Preset.PAPER ? new Defaults(1_050_000, 1e-3, 32, 0) : new Defaults(150_000, 3e-3, 16, 12_000);
    }

    @Override
    public Input shapeInput() {
        return Input.OUTLINE;
    }

    @Override
    public Sizes sizes(Preset preset, Signature signature, int scale) {
        return Sizes.NONE.with("width", 8 * scale).with("basis", 8 * scale);
    }

    @Override
    public Spare spare(Sizes scaled) {
        return new Spare("basis", scaled.get("width") / 2, scaled.get("width") * 2);
    }

    @Override
    public Tensor forward(Inputs inputs, Sizes sizes) {
        Signature signature = inputs.signature();
        int fields = signature.fields();
        int basis = sizes.get("basis");
        // The grid is shared, so the trunk runs once for the whole batch.
        Tensor points = Layers.cells(inputs.coordinates()).reshape(signature.cells(), signature.coordinates());
        int width = sizes.get("width");
        Tensor features = hidden(points, width);
        Tensor lastWeight = Layers.matrix(features, basis);
        Tensor lastBias = Layers.bias(features, basis);
        Tensor coefficients = Layers.linear(hidden(inputs.description(), width), fields * basis)
                .times(1 / Math.sqrt(basis))
                .reshape(Graph.BATCH, fields, basis);
        // The trunk's last layer is linear, so it can act on the few coefficients in place of the many points.
        Tensor offsets = coefficients
                .linear(lastBias.reshape(1, basis), null)
                .plus(points.graph().parameter(Initialiser.constant(0), fields, 1));
        return features.linear(coefficients.matmul(lastWeight).reshape(Graph.BATCH * fields, width), null)
                .permute(1, 0)
                .plus(offsets.reshape(Graph.BATCH * fields, 1))
                .reshape(Graph.BATCH, fields, signature.rows(), signature.columns());
    }

    private static Tensor hidden(Tensor input, int width) {
        Tensor x = input;
        for (int layer = 1; layer < LAYERS; layer++) {
            x = Layers.hidden(x, width);
        }
        return x;
    }
}
