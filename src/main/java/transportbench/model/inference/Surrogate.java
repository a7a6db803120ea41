package transportbench.model.inference;

import java.util.Optional;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.FlowCase;
import transportbench.model.DistributionBasis;
import transportbench.model.warp.Alignment;

/** A model that predicts physical fields from a case's conditions. It may hold native memory until it is closed. */
public interface Surrogate extends AutoCloseable {
    FlowCase predict(Conditions conditions, Domain domain);

    /** Predicts a reference case from its conditions and its domain alone. */
    default FlowCase predict(FlowCase reference) {
        return predict(reference.conditions(), reference.domain());
    }

    /** Makes the same prediction on several cores where that is faster, for interactive use. */
    default FlowCase predictInParallel(Conditions conditions, Domain domain) {
        return predict(conditions, domain);
    }

    /** Returns the displacement and the spread of a prediction, if the model has them. */
    default Optional<Alignment> alignment(Conditions conditions, Domain domain) {
        return Optional.empty();
    }

    /** Returns the basis of the velocity distribution, if the model predicts one. */
    default Optional<DistributionBasis> basis() {
        return Optional.empty();
    }

    @Override
    default void close() {}
}
