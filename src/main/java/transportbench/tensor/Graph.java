package transportbench.tensor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds a program. Nothing is computed or allocated here, so a graph is a cheap way to count parameters. */
public final class Graph {
    /** The size of an axis that runs over the cases of a batch. {@code k * BATCH} stands for k entries per case. */
    public static final int BATCH = -1;

    private record Slot(Initialiser initialiser, int[] shape) {}

    private final List<String> inputs = new ArrayList<>();
    private final List<Slot> parameters = new ArrayList<>();
    private final List<Supplier<Array>> constants = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();
    private long valuesPerCase;

    /** The program's next argument. */
    public Tensor input(String name, int... shape) {
        inputs.add(name + ": Tensor");
        return new Tensor(this, name, shape);
    }

    public Tensor parameter(Initialiser initialiser, int... shape) {
        parameters.add(new Slot(initialiser, shape));
        return last(Weights.PARAMETER, parameters, shape);
    }

    public Tensor constant(IntToDoubleFunction valueAt, int... shape) {
        constants.add(() -> Array.of(valueAt, shape));
        return last(Weights.CONSTANT, constants, shape);
    }

    public Program returning(Tensor result) {
        List<String> arguments = new ArrayList<>(inputs);
        if (!parameters.isEmpty()) {
            arguments.add(Weights.PARAMETER + ": List[Tensor]");
        }
        if (!constants.isEmpty()) {
            arguments.add(Weights.CONSTANT + ": List[Tensor]");
        }
        return new Program("def forward(self: __torch__.M, " + String.join(", ", arguments) + ") -> Tensor:\n"
                + lines.stream().map(line -> "  " + line + "\n").collect(Collectors.joining())
                + "  return " + result + "\n"
                + Helpers.calledIn(lines));
    }

    public long parameterCount() {
        return parameters.stream().mapToLong(slot -> Array.size(slot.shape())).sum();
    }

    /** How many values the forward pass computes for each case of a batch: the measure of its memory. */
    public long valuesPerCase() {
        return valuesPerCase;
    }

    public Weights initialWeights(long seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        return new Weights(
                parameters.stream()
                        .map(slot -> Array.of(element -> slot.initialiser().value(element, random), slot.shape()))
                        .toList(),
                constants());
    }

    public List<Array> constants() {
        return constants.stream().map(Supplier::get).toList();
    }

    /** Appends a call of {@code torch.operation}, or of a qualified name, whose result needs memory of its own. */
    Tensor compute(int[] shape, String operation, @Nullable Object... arguments) {
        if (Arrays.stream(shape).anyMatch(size -> size < 0)) {
            valuesPerCase += Array.size(shape);
        }
        return view(shape, operation, arguments);
    }

    /** Appends an operation that only looks at its argument another way. */
    Tensor view(int[] shape, String operation, @Nullable Object... arguments) {
        String name = "t" + lines.size();
        lines.add(name
                + (operation.contains(".") ? " = " : " = torch.")
                + operation
                + Arrays.stream(arguments).map(Graph::literal).collect(Collectors.joining(", ", "(", ")")));
        return new Tensor(this, name, shape);
    }

    private Tensor last(String name, List<?> list, int[] shape) {
        return new Tensor(this, name + "[" + (list.size() - 1) + "]", shape);
    }

    static String literal(@Nullable Object argument) {
        if (argument == null) {
            return "None";
        }
        if (argument instanceof int[] values) {
            return Arrays.toString(values);
        }
        if (argument instanceof Boolean flag) {
            return flag ? "True" : "False";
        }
        return argument.toString().replace('E', 'e');
    }
}
