package transportbench.study;

import java.util.List;
import java.util.Optional;
import transportbench.analysis.Scores;
import transportbench.field.FlowCase;
import transportbench.field.Quantity;
import transportbench.io.Dataset;
import transportbench.io.Origin;
import transportbench.model.Models;
import transportbench.task.Split;
import transportbench.task.Task;
import transportbench.train.Epoch;
import transportbench.train.Run;

/**
 * One case of a dataset beside what some runs predict for it.
 *
 * @param problems why some of the runs asked for are not among the predictions
 * @param floor the scores of a perfect model, if the case has noise and the runs share their normalised space
 */
public record Comparison(
        Dataset dataset,
        int index,
        FlowCase reference,
        List<Prediction> predictions,
        List<String> problems,
        Optional<Scores> floor) {
    public static final int MOST_RUNS = 6;

    /** One run's answer for the case, and how it scores there. */
    public record Prediction(Run run, FlowCase flow, Scores scores, List<Epoch> history) {}

    public Task task() {
        return dataset.task();
    }

    /** A dataset of predictions is not reference data, and is never shown as such. */
    public String referenceLabel() {
        return dataset.origin() instanceof Origin.Predicted predicted
                ? "Predicted by " + Models.title(predicted.model())
                : "Reference";
    }

    /** The model's title, or the run's name where two runs share a model. */
    public String label(Prediction prediction) {
        String model = prediction.run().manifest().model();
        long alike = predictions.stream()
                .filter(other -> other.run().manifest().model().equals(model))
                .count();
        return alike == 1 ? Models.title(model) : prediction.run().name();
    }

    /** Whether the runs trained on this case: for example {@code test case}. */
    public String role() {
        List<String> roles = predictions.isEmpty()
                ? List.of(Split.standard(task(), dataset.cases()).role(index))
                : predictions.stream()
                        .map(each -> each.run().manifest().split().role(index))
                        .distinct()
                        .toList();
        return String.join(" or ", roles) + " case" + (roles.size() > 1 ? ", by run" : "");
    }

    /** The {@link #role}, and whether the reference is a mean over time. */
    public String standing() {
        return role() + (reference.unsteadiness() == null ? "" : ", unsteady and averaged");
    }

    /** The predictions that have a quantity. None has a field that only the solver stores. */
    public List<Prediction> predictionsOf(Quantity quantity) {
        return task().extras().contains(quantity) ? List.of() : predictions;
    }
}
