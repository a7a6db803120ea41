package transportbench.compare;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import transportbench.analysis.Scores;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.dataset.DatasetProvenance;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Quantity;
import transportbench.model.uncertainty.Estimate;
import transportbench.model.zoo.Models;
import transportbench.run.EpochRecord;
import transportbench.run.Run;
import transportbench.task.Task;

/**
 * A reference flow and the predictions of several runs for the same conditions.
 *
 * @param reference the reference flow; for a what-if that is not yet {@link ComparisonSpec#hasReference simulated}, the
 *     flow of the case that it started from
 * @param problems why some of the requested runs have no prediction
 * @param floor the noise floor, which a perfect model would score; empty unless the case has noise and the runs share a
 *     normalisation
 */
public record Comparison(
        ComparisonSpec spec,
        FlowCase reference,
        List<Prediction> predictions,
        List<String> problems,
        Optional<Scores> floor) {
    public static final int MAX_RUNS = 6;

    /** One run's predicted flow, with its scores if there is a reference. */
    public record Prediction(
            Run run, String label, int colour, Estimate estimate, Optional<Scores> scores, List<EpochRecord> history) {
        public FlowCase flow() {
            return estimate.flow();
        }
    }

    public Dataset dataset() {
        return spec.dataset();
    }

    public int index() {
        return spec.index();
    }

    public Task task() {
        return dataset().task();
    }

    /** Returns this comparison, or throws if a run failed. */
    public Comparison requireComplete() {
        if (!problems.isEmpty()) {
            throw new UserException(problems.get(0));
        }
        return this;
    }

    /** Returns the label of the reference flow. A dataset of predictions is never labelled as reference data. */
    public String referenceLabel() {
        if (dataset().origin() instanceof DatasetProvenance.Predicted predicted) {
            return "Predicted by " + Models.title(predicted.model());
        }
        return spec.hasReference() ? "Reference" : "Starting case";
    }

    /** Describes the case's part in the runs' splits, for example as {@code test case}. */
    public String splitRole() {
        int index = spec.whatIf() == null ? index() : dataset().cases().indexOf(spec.conditions());
        if (index < 0) {
            return spec.hasReference() ? "new case" : "not simulated";
        }
        List<String> roles = predictions.isEmpty()
                ? List.of(dataset().standardSplit().role(index))
                : predictions.stream()
                        .map(prediction -> prediction.run().manifest().split().role(index))
                        .distinct()
                        .toList();
        return String.join(" or ", roles) + " case" + (roles.size() > 1 ? ", by run" : "");
    }

    /** Returns the {@link #splitRole}, with a note if the reference did not settle by itself. */
    public String caseDescription() {
        return splitRole()
                + (reference.unsteadiness() == null || !spec.hasReference()
                        ? ""
                        : ", " + reference.unsteadiness().summary());
    }

    /** Returns the predictions that have a quantity. None has a field that only the solver stores. */
    public List<Prediction> predictionsOf(Quantity quantity) {
        return task().fields().isReferenceOnly(quantity) ? List.of() : predictions;
    }

    /** Returns a quantity's field in the reference, then in each prediction that has it. */
    public List<Field> fields(Quantity quantity) {
        if (task().fields().extras().contains(quantity) && !reference.fields().containsKey(quantity.name())) {
            throw new UserException("Only %s %s, and these cases are predictions; choose another field."
                    .formatted(
                            task().inputs().contains(quantity) ? "the imported cases have" : "the solver gives",
                            quantity.name()));
        }
        return Stream.concat(
                        Stream.of(reference), predictionsOf(quantity).stream().map(Prediction::flow))
                .map(flow -> task().fields().valuesIn(flow, quantity.name()))
                .toList();
    }

    /** Returns a sentence for each way in which a run extrapolates at these conditions. */
    public List<String> extrapolations() {
        return predictions.stream()
                .map(prediction -> prediction.run().manifest().coverage(dataset()::cases))
                .flatMap(coverage -> coverage.extrapolations(spec.conditions()).stream())
                .distinct()
                .toList();
    }
}
