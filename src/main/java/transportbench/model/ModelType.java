package transportbench.model;

/** A kind of surrogate that can be trained on a dataset. */
public sealed interface ModelType permits NeuralModel, FittedModel {
    /** Returns the name that is used on the command line and in files. */
    String name();

    String title();

    /** Returns whether the TransportBench paper includes this model. */
    default boolean inPaper() {
        return true;
    }
}
