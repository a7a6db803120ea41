package transportbench.demo;

import java.nio.file.Path;
import java.util.Optional;
import transportbench.analysis.Profile;
import transportbench.analysis.inspect.Inspection;
import transportbench.compare.Comparison;
import transportbench.compare.ComparisonFindings;
import transportbench.compare.view.ViewOptions;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.task.Task;

/**
 * The state from which the placeholders in a demo's text get their values.
 *
 * @param findings the inspector's findings; empty while it is still running
 * @param liveRunFolder the folder of the step's live training run, if it has one
 */
public record PlaceholderContext(
        Comparison comparison, ViewOptions view, Optional<ComparisonFindings> findings, Optional<Path> liveRunFolder) {
    public Optional<Comparison.Prediction> prediction(String run) {
        return comparison.predictions().stream()
                .filter(prediction -> name(prediction).equals(run))
                .findFirst();
    }

    /** Returns the name by which a placeholder refers to a prediction's run. */
    public String name(Comparison.Prediction prediction) {
        return liveRunFolder.equals(Optional.of(prediction.run().folder()))
                ? LiveTraining.NAME
                : prediction.run().name();
    }

    /** Returns the reference flow, or empty if the conditions have not been simulated. */
    Optional<FlowCase> reference() {
        return Optional.of(comparison.reference())
                .filter(reference -> comparison.spec().hasReference());
    }

    /**
     * Returns a field of a run's prediction. An empty run means the reference, and an empty name the displayed field.
     */
    Optional<Field> field(String name, String run) {
        Task task = comparison.task();
        String field = name.isEmpty() ? view.field() : name;
        return (run.isEmpty() ? reference() : prediction(run).map(Comparison.Prediction::flow))
                .filter(flow -> task.fields().has(field)
                        && (flow.fields().containsKey(field)
                                || flow.levels() != null
                                || !task.fields().isReferenceOnly(task.fields().named(field))))
                .map(flow -> task.fields().valuesIn(flow, field));
    }

    Optional<Profile> wallPressure(String run) {
        return field(comparison.task().physics().pressureField(), run)
                .map(pressure -> Profile.along(view.lines().wall(comparison.task()), pressure));
    }

    Optional<Inspection> inspection(String run) {
        return findings.filter(found -> !found.inspections().isEmpty())
                .flatMap(found -> prediction(run)
                        .map(prediction ->
                                found.inspections().get(comparison.predictions().indexOf(prediction))));
    }
}
