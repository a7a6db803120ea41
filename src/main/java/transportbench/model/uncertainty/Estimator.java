package transportbench.model.uncertainty;

import java.util.Optional;
import transportbench.analysis.loads.WallFunction;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.FlowCase;
import transportbench.model.inference.Surrogate;
import transportbench.model.warp.Alignment;
import transportbench.task.Task;

/** Joins a model to the wall function of its training cases and to its calibration. The caller closes the model. */
public record Estimator(
        Task task, Surrogate surrogate, Optional<WallFunction> wall, Optional<Calibration> calibration) {

    public Estimate estimate(Conditions conditions, Domain domain) {
        return complete(surrogate.predictInParallel(conditions, domain));
    }

    /** Adds the wall loads and the error bars to a flow that the model has predicted. */
    public Estimate complete(FlowCase flow) {
        Optional<Alignment> alignment = surrogate.alignment(flow.conditions(), flow.domain());
        return new Estimate(
                task,
                wall.map(function -> function.applyTo(flow)).orElse(flow),
                alignment,
                calibration.filter(unused -> alignment.isPresent()));
    }
}
