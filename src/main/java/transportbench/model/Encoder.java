package transportbench.model;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.Noise;
import transportbench.task.Normaliser;
import transportbench.task.Scale;
import transportbench.task.Task;
import transportbench.tensor.Array;

/**
 * Turns cases into the arrays that a model reads, and its result back into fields in physical units.
 *
 * @param fourierBands how many octaves of sines and cosines join the coordinates; 0 for none
 * @param modes how many coefficients of a {@link Basis} follow the fields; 0 for a model of moments alone
 */
public record Encoder(Normaliser normaliser, Grid grid, Input input, int fourierBands, int modes) {
    /**
     * One case in normalised space, each array with a first axis of size 1. Fields are 0 in the solid.
     *
     * @param noise the sum of the fields' variances; 0 for data without noise
     */
    public record Encoded(Array conditions, Array geometry, Array mask, Array fields, double noise) {
        /** Whether an element of {@link #fields} lies in a fluid cell. */
        boolean fluid(int element) {
            return mask.values()[element % mask.values().length] > 0;
        }
    }

    /** The signature that an encoder will have, before its normaliser is fitted. */
    public static Signature signature(Task task, Grid grid, Input input, int fourierBands, int modes) {
        return signature(task.parameters().size(), task.fields().size() + modes, grid, input, fourierBands);
    }

    public Signature signature() {
        return signature(normaliser.parameters().size(), normaliser.fields().size() + modes, grid, input, fourierBands);
    }

    private static Signature signature(int parameters, int fields, Grid grid, Input input, int fourierBands) {
        return new Signature(
                input.conditions(parameters),
                input.planes(),
                2 + 4 * fourierBands,
                fields,
                grid.rows(),
                grid.columns());
    }

    /** With modes, the flow must be one that a {@link Basis} has compressed. */
    public Encoded encode(FlowCase flow) {
        int cells = grid.cells();
        float[] values = new float[signature().fields() * cells];
        for (int channel = 0; channel < normaliser.fields().size(); channel++) {
            Scale scale = normaliser.fields().get(channel);
            float[] physical = flow.values(scale.name());
            System.arraycopy(
                    Field.of(flow.domain(), cell -> scale.apply(physical[cell])).values(),
                    0,
                    values,
                    channel * cells,
                    cells);
        }
        if (modes > 0) {
            float[] coefficients = ((Expansion) flow.distributions()).coefficients();
            System.arraycopy(coefficients, 0, values, values.length - coefficients.length, coefficients.length);
        }
        Array fields = new Array(new int[] {1, signature().fields(), grid.rows(), grid.columns()}, values);
        Domain domain = flow.domain();
        return new Encoded(
                conditions(flow.conditions(), domain), geometry(domain), planes(domain, 1), fields, noise(flow));
    }

    private double noise(FlowCase flow) {
        Noise noise = flow.noise();
        return noise == null
                ? 0
                : normaliser.fields().stream()
                        .flatMapToDouble(scale ->
                                flow.domain().fluidCells().mapToDouble(cell -> scale.deviation(flow, noise, cell)))
                        .map(deviation -> deviation * deviation)
                        .sum();
    }

    /** x and y in [-1, 1]; then for each band k the sine and cosine of 2^k pi times x and y in [0, 1]. */
    public Array coordinates() {
        int cells = grid.cells();
        return Array.of(
                k -> coordinate(k / cells, k % cells), 1, signature().coordinates(), grid.rows(), grid.columns());
    }

    private double coordinate(int plane, int cell) {
        double position = plane % 2 == 0
                ? (cell % grid.columns() + 0.5) / grid.columns()
                : (Math.floorDiv(cell, grid.columns()) + 0.5) / grid.rows();
        if (plane < 2) {
            return 2 * position - 1;
        }
        double angle = Math.scalb(Math.PI * position, (plane - 2) / 4);
        return (plane - 2) % 4 < 2 ? Math.sin(angle) : Math.cos(angle);
    }

    Array conditions(Conditions conditions, Domain domain) {
        List<Scale> scales = normaliser.parameters();
        return Array.of(
                k -> input == Input.OUTLINE
                        ? Input.ordinate(domain, k)
                        : scales.get(k).apply(conditions.get(scales.get(k).name())),
                1,
                input.conditions(scales.size()));
    }

    Array geometry(Domain domain) {
        return planes(domain, input.planes());
    }

    /** The mask, and if there are two planes, the distance to the body. */
    private Array planes(Domain domain, int count) {
        int cells = grid.cells();
        return Array.of(
                k -> k >= cells ? Input.distance(domain, k - cells) : domain.fluid()[k] ? 1 : 0,
                1,
                count,
                grid.rows(),
                grid.columns());
    }

    FlowCase decode(Conditions conditions, Domain domain, Array result) {
        Map<String, float[]> fields = new LinkedHashMap<>();
        for (Scale scale : normaliser.fields()) {
            int start = fields.size() * grid.cells();
            fields.put(
                    scale.name(),
                    Field.of(domain, cell -> scale.invert(result.values()[start + cell]))
                            .values());
        }
        return new FlowCase(conditions, domain, fields, null);
    }

    /** The planes of a result that follow its fields. */
    float[] coefficients(Array result) {
        return Arrays.copyOfRange(result.values(), normaliser.fields().size() * grid.cells(), result.values().length);
    }
}
