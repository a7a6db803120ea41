package transportbench.task;

import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import transportbench.field.FlowCase;
import transportbench.field.Quantity;

/** A field computed cell by cell from the stored ones. */
public record Derived(Quantity quantity, Function<FlowCase, IntToDoubleFunction> formula) {}
