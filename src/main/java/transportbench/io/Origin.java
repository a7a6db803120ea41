package transportbench.io;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import transportbench.task.SolverOptions;
import transportbench.task.Task;

/** How a dataset was made. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Origin.Simulated.class, name = "simulation"),
    @JsonSubTypes.Type(value = Origin.Predicted.class, name = "prediction")
})
public sealed interface Origin {
    String describe(Task task);

    /** By the task's solver. With the planned cases, this is all that a worker needs to make or finish the data. */
    record Simulated(SolverOptions options, int threads) implements Origin {
        @Override
        public String describe(Task task) {
            return "simulated at " + options.describe(task);
        }
    }

    /** By a trained model: not reference data. */
    record Predicted(String model, String run) implements Origin {
        @Override
        public String describe(Task task) {
            return "predicted by " + model + " (run " + run + ")";
        }
    }
}
