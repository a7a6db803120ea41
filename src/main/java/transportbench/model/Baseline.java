package transportbench.model;

import java.util.List;
import transportbench.tensor.Tensor;

/** A classical model, fitted in one go. */
public non-sealed interface Baseline extends Model {
    /** The normalised fields as a function of the inputs, with the fitted values as its parameters. */
    Tensor fit(Inputs inputs, List<Encoder.Encoded> training);
}
