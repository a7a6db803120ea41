package transportbench.model;

import java.util.List;
import transportbench.tensor.graph.SymbolicTensor;

/** A model that is fitted directly, and not by gradient descent. */
public non-sealed interface FittedModel extends ModelType {
    /**
     * Fits the model, and returns the normalised fields as a function of the inputs. The fitted values become the
     * program's parameters.
     *
     * @param training the training cases; the list may read a case from disk on every access
     */
    SymbolicTensor fit(InputTensors inputs, CaseEncoder encoder, List<CaseEncoder.Encoded> training);

    @Override
    default boolean inPaper() {
        return false;
    }
}
