package transportbench.model;

import transportbench.tensor.Tensor;

/** Fourier neural operator: layers that mix channels mode by mode in Fourier space, beside a pointwise path. */
final class Fno implements Architecture {
    @Override
    public String name() {
        return "fno";
    }

    @Override
    public String title() {
        return "FNO";
    }

    @Override
    public Defaults defaults(Preset preset) {
        return preset == Preset.PAPER ? new Defaults(980_000, 1e-3, 32, 0) : new Defaults(150_000, 1e-2, 4, 10_000);
    }

    @Override
    public Sizes sizes(Preset preset, Signature signature, int scale) {
        boolean paper = preset == Preset.PAPER;
        int modes = paper ? 12 : 6;
        int rowModes = signature.strip() ? modes * 2 / 3 : modes;
        int columnModes = signature.strip() ? modes * 16 / 3 : modes;
        return Sizes.NONE
                .with("layers", 4)
                .with("row_modes", Math.min(rowModes, (signature.rows() + 1) / 2))
                .with("column_modes", Math.min(columnModes, signature.columns() / 2))
                .with("width", scale)
                .with("projection", paper ? 128 : 48);
    }

    @Override
    public Spare spare(Sizes scaled) {
        return new Spare("projection", scaled.get("projection") / 2, scaled.get("projection") * 2);
    }

    @Override
    public Tensor forward(Inputs inputs, Sizes sizes) {
        int width = sizes.get("width");
        Tensor x = Layers.linear(inputs.cells(), width);
        SpectralConvolution spectral = new SpectralConvolution(x, sizes.get("row_modes"), sizes.get("column_modes"));
        for (int layer = 0; layer < sizes.get("layers"); layer++) {
            x = spectral.apply(x).plus(Layers.linear(x, width)).gelu();
        }
        return Layers.image(
                Layers.mlp(x, sizes.get("projection"), inputs.signature().fields()));
    }
}
