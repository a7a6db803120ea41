package transportbench.task;

import java.util.function.ToDoubleFunction;
import transportbench.field.Conditions;
import transportbench.field.Parameter;

/** A number that tells a task's cases apart in a chart: a parameter, or a measure of the shape. */
public record Trait(String symbol, boolean logarithmic, ToDoubleFunction<Conditions> value) {
    static Trait of(Parameter parameter) {
        return new Trait(parameter.symbol(), parameter.logarithmic(), each -> each.get(parameter.name()));
    }
}
