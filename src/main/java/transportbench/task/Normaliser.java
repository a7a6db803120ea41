package transportbench.task;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import transportbench.field.Conditions;
import transportbench.field.FlowCase;

/** The space that models work and are scored in: a scale for each parameter and each learned field. */
public record Normaliser(List<Scale> parameters, List<Scale> fields) {
    /** Fits the scales on the fluid cells of the training cases, in one pass. */
    public static Normaliser fit(Task task, Stream<FlowCase> training) {
        Map<String, Scaling.Fit> parameters = new LinkedHashMap<>();
        Map<String, Scaling.Fit> fields = new LinkedHashMap<>();
        task.parameters()
                .forEach(each -> parameters.put(each.name(), Scaling.SYMMETRIC.fit(each.name(), each.logarithmic())));
        task.fields().forEach(each -> fields.put(each.name(), task.scaling().fit(each.name(), false)));
        training.forEachOrdered(flow -> {
            parameters.forEach((name, fit) -> fit.add(flow.conditions().get(name)));
            fields.forEach((name, fit) -> flow.field(name).fluidValues().forEach(fit::add));
        });
        return new Normaliser(scales(parameters), scales(fields));
    }

    private static List<Scale> scales(Map<String, Scaling.Fit> fits) {
        return fits.values().stream().map(Scaling.Fit::scale).toList();
    }

    /** Whether every parameter lies within the range of the training cases. */
    public boolean covers(Conditions conditions) {
        return parameters.stream().allMatch(scale -> scale.spans(conditions.get(scale.name())));
    }
}
