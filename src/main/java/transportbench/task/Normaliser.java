package transportbench.task;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import transportbench.field.FlowCase;

/**
 * The paper's normalisation, in which its metrics are taken: a scale for each parameter and each learned field.
 *
 * @param physicalL2 whether the relative L2 alone is taken in physical space
 */
public record Normaliser(
        List<Scale> parameters,
        List<Scale> fields,

        @JsonSetter(nulls = Nulls.SET) @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean physicalL2) {
    /** Fits the scales on the fluid cells of the training cases, in one pass. */
    public static Normaliser fit(Task task, Stream<FlowCase> training) {
        Map<String, Scaling.Fit> parameters = new LinkedHashMap<>();
        Map<String, Scaling.Fit> fields = new LinkedHashMap<>();
        task.parameters()
                .forEach(each -> parameters.put(each.name(), Scaling.SYMMETRIC.fit(each.name(), each.logarithmic())));
        task.fields().forEach(each -> fields.put(each.name(), task.scaling().fit(each.name(), task.logarithmic(each))));
        training.forEachOrdered(flow -> {
            parameters.forEach((name, fit) -> fit.add(flow.conditions().get(name)));
            fields.forEach((name, fit) -> flow.field(name).fluidValues().forEach(fit::add));
        });
        return new Normaliser(scales(parameters), scales(fields), task.shockDominated());
    }

    private static List<Scale> scales(Map<String, Scaling.Fit> fits) {
        return fits.values().stream().map(Scaling.Fit::scale).toList();
    }

    /** Where the metrics are taken, in words. */
    public String space() {
        return physicalL2 ? "relative L2 in physical space, MAE and MSE in normalised space" : "in normalised space";
    }
}
