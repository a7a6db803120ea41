package transportbench.model;

import java.util.List;
import transportbench.tensor.Tensor;

/** A classical model, fitted in one go. */
public non-sealed interface Baseline extends Model {
    /**
     * The normalised fields as a function of the inputs, with the fitted values as its parameters.
     *
     * @param training may read a case each time that it is asked for one
     */
    Tensor fit(Inputs inputs, List<Encoder.Encoded> training);

    @Override
    default boolean inPaper() {
        return false;
    }
}
