package transportbench.model;

import transportbench.tensor.Tensor;

/** A family of neural networks, whose width is solved from a parameter budget. */
public non-sealed interface Architecture extends Model {
    /**
     * How a preset trains this family.
     *
     * @param quickSteps the steps that {@link Preset#QUICK} takes on a grid of 2,500 cells; unused by the paper's
     */
    record Defaults(long budget, double rate, int batch, int quickSteps) {}

    Defaults defaults(Preset preset);

    /** How the family is shown a body whose shape varies. */
    default Input shapeInput() {
        return Input.DISTANCE;
    }

    /** The structure at a scale of 1, 2, 3 and so on; a larger scale must have more parameters. */
    Sizes sizes(Preset preset, Signature signature, int scale);

    /** The size that takes up what the scale leaves of the budget, and how far it may move to do so. */
    record Spare(String name, int lowest, int highest) {}

    Spare spare(Sizes scaled);

    /** The normalised fields, as (batch, fields, rows, columns). */
    Tensor forward(Inputs inputs, Sizes sizes);

    default Design design(Signature signature, Sizes sizes) {
        return Design.of(
                signature.within(Tiling.of(sizes, signature.rows(), signature.columns())),
                inputs -> forward(inputs, sizes));
    }
}
