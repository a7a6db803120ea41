package transportbench.model;

import java.util.ArrayList;
import java.util.List;
import transportbench.base.Numbers;
import transportbench.tensor.Graph;
import transportbench.tensor.Initialiser;
import transportbench.tensor.Tensor;

/**
 * Our own architecture: a pyramid of learned maps, which a small network reads cell by cell with weights that a case's
 * parameters write. The maps hold sharp detail where it always is. The reader's gates turn on along level lines of the
 * maps, which lets a front move with the parameters without smearing.
 */
final class Pyramid implements Architecture {
    private static final int LEVELS = 5;
    /** A longer description of a case, such as its mask, is first mapped to this many numbers. */
    private static final int MOST_NUMBERS = 16;
    /** Cases cover more parameters than this too thinly to learn a curved dependence on them. */
    private static final double WELL_COVERED = 3;
    /** Adam moves every weight alike, so these gains set how fast each path learns. */
    private static final double STRAIGHT_GAIN = 3;

    private static final double WRITING_GAIN = 0.1;

    @Override
    public String name() {
        return "pyramid";
    }

    @Override
    public String title() {
        return "Pyramid (ours)";
    }

    @Override
    public boolean inPaper() {
        return false;
    }

    @Override
    public Defaults defaults(Preset preset) {
        return preset == Preset.PAPER ? new Defaults(1_000_000, 1e-3, 8, 0) : new Defaults(150_000, 1.5e-2, 2, 32_000);
    }

    @Override
    public Input shapeInput() {
        return Input.PARAMETERS;
    }

    @Override
    public Sizes sizes(Preset preset, Signature signature, int scale) {
        return Sizes.NONE
                .with("level_values", 300 * scale * scale)
                .with("level_maps", scale)
                .with("gates", preset == Preset.PAPER ? 16 : 8)
                .with("writer", 8 * scale);
    }

    @Override
    public Spare spare(Sizes scaled) {
        return new Spare("writer", scaled.get("writer") / 2, scaled.get("writer") * 2);
    }

    @Override
    public Tensor forward(Inputs inputs, Sizes sizes) {
        Signature signature = inputs.signature();
        Tensor maps = maps(inputs, sizes);
        Tensor code = code(inputs.description(), sizes.get("writer"));
        Tensor gates = read(maps, code, sizes.get("gates")).tanh();
        return read(maps, code, signature.fields())
                .plus(write(code, signature.fields(), gates.size(1)).matmul(gates))
                .reshape(Graph.BATCH, signature.fields(), signature.rows(), signature.columns());
    }

    /** Every level on the whole grid, with the coordinates and a map of ones: (maps, cells). */
    private static Tensor maps(Inputs inputs, Sizes sizes) {
        Signature signature = inputs.signature();
        Tensor coordinates = inputs.coordinates().reshape(signature.coordinates(), signature.cells());
        Graph graph = coordinates.graph();
        List<Tensor> maps = new ArrayList<>(List.of(
                coordinates, graph.constant(k -> 1, 1, 1).like(coordinates).expand(1, signature.cells())));
        for (int level = 0; level < LEVELS; level++) {
            int rows = Numbers.ceilDiv(signature.rows() - 1, 1 << (signature.strip() ? level / 2 : level)) + 1;
            int columns = Numbers.ceilDiv(signature.columns() - 1, 1 << level) + 1;
            int count = Math.min(sizes.get("level_maps"), sizes.get("level_values") / (rows * columns));
            if (count > 0) {
                Tensor nodes = graph.parameter(Initialiser.uniform(0.01), count, rows, columns);
                maps.add((level == 0 ? nodes : interpolate(nodes, signature)).reshape(count, signature.cells()));
            }
        }
        return Tensor.concat(0, maps.toArray(Tensor[]::new));
    }

    /** Bilinearly, from (maps, rows, columns) to the grid. */
    private static Tensor interpolate(Tensor nodes, Signature signature) {
        return hats(nodes, 1, signature.rows()).matmul(nodes.linear(hats(nodes, 2, signature.columns()), null));
    }

    /** Each node's weight in each cell along an axis: (cells, nodes). */
    private static Tensor hats(Tensor nodes, int axis, int cells) {
        int count = nodes.size(axis);
        double step = (count - 1.0) / Math.max(1, cells - 1);
        return nodes.graph()
                .constant(k -> Math.max(0, 1 - Math.abs(Math.floorDiv(k, count) * step - k % count)), cells, count)
                .like(nodes);
    }

    /** The description itself, beside a curved function of it that fades as the description grows longer. */
    private static Tensor code(Tensor description, int width) {
        Tensor numbers = description.size(1) > MOST_NUMBERS ? Layers.linear(description, MOST_NUMBERS) : description;
        double bend = Math.pow(Math.min(1, WELL_COVERED / numbers.size(1)), 2);
        Tensor curved = Layers.hidden(Layers.hidden(numbers.times(bend), width), width);
        return Tensor.concat(1, curved.times(bend), numbers.times(STRAIGHT_GAIN));
    }

    /** Mixes the maps with each case's own weights: (batch, outputs, cells). */
    private static Tensor read(Tensor maps, Tensor code, int outputs) {
        return write(code, outputs, maps.size(0))
                .reshape(outputs * Graph.BATCH, maps.size(0))
                .matmul(maps)
                .reshape(Graph.BATCH, outputs, maps.size(1));
    }

    /** A layer's weights for each case, which start nearly the same for all: (batch, outputs, inputs). */
    private static Tensor write(Tensor code, int outputs, int inputs) {
        Graph graph = code.graph();
        Tensor own =
                graph.parameter(Initialiser.uniform(0.1 / Math.sqrt(code.size(1))), outputs * inputs, code.size(1));
        return code.linear(own, null)
                .times(WRITING_GAIN)
                .plus(graph.parameter(Initialiser.uniform(1 / Math.sqrt(inputs)), outputs * inputs))
                .reshape(Graph.BATCH, outputs, inputs);
    }
}
