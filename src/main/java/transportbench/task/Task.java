package transportbench.task;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.Line;
import transportbench.field.Parameter;
import transportbench.field.Quantity;

/** One of the benchmark's problems. Code elsewhere asks a task; it never switches on its name. */
public interface Task {
    /** The name on the command line and in files. */
    String name();

    String title();

    List<Parameter> parameters();

    /** Whether the parameters only describe the body's shape, so that networks are shown the shape instead. */
    default boolean shaped() {
        return false;
    }

    /** What a user may type to choose cases. */
    default List<Prompt> prompts() {
        return parameters().stream().map(Prompt::of).toList();
    }

    /** The cases that some answers to the {@link #prompts} ask for, by the prompts' names. */
    default List<Conditions> cases(Map<String, String> answers) {
        return CaseTables.product(this, answers);
    }

    /** The fields that are stored and learned, in channel order. */
    List<Quantity> fields();

    /** Fields to view that follow from the stored ones. */
    List<Derived> derived();

    /** The name of the stored or derived field that a first look should show. */
    String featuredField();

    /** The name of the stored or derived field that is the pressure. */
    String pressureField();

    Grid grid();

    /** The unit of x and y. */
    String lengthUnit();

    /** Which cells of a grid hold gas under those conditions. */
    Domain domain(Grid grid, Conditions conditions);

    /** The lines through the cells next to each wall. */
    List<Line> walls();

    List<Line> cuts();

    /** The paper's cases, in ascending order. */
    List<Conditions> caseTable();

    /** The authors' test cases, as places in the case table. */
    default List<Integer> testCases() {
        try (Scanner numbers =
                new Scanner(Task.class.getResourceAsStream(name() + "-test-cases.txt"), StandardCharsets.UTF_8)) {
            return numbers.tokens().map(Integer::valueOf).toList();
        }
    }

    Scaling scaling();

    /** The test relative L2 that the paper reports, on its own data, by model name. */
    Map<String, Double> paperRelativeL2();

    /** Whether the solver draws random numbers. It then has a seed and noise, and no order of accuracy. */
    boolean statistical();

    /** On how many threads a case's solver fits in that much memory. None is an error that gives the limit. */
    default int threadsWithin(double bytes, Conditions conditions, SolverOptions options) {
        return Integer.MAX_VALUE;
    }

    /** A new solver, for one thread at a time. */
    Solver solver(SolverOptions options);

    /** How many neighbouring cases one solver should take in a row, because each starts from those before it. */
    int chainLength();

    /** Every field to view: the stored ones, then the derived. */
    default List<Quantity> quantities() {
        return Stream.concat(fields().stream(), derived().stream().map(Derived::quantity))
                .toList();
    }

    /** Field names differ by letter case alone, so this match is exact. */
    default Quantity quantity(String name) {
        return quantities().stream()
                .filter(quantity -> quantity.name().equals(name))
                .findFirst()
                .orElseThrow(() -> UserException.unknown(
                        "field", name, quantities().stream().map(Quantity::name).toList()));
    }

    /** A stored or derived field of a flow. */
    default Field field(FlowCase flow, String name) {
        return derived().stream()
                .filter(derived -> derived.quantity().name().equals(name))
                .findFirst()
                .map(derived -> Field.of(flow.domain(), derived.formula().apply(flow)))
                .orElseGet(() -> flow.field(name));
    }

    /** {@code x}, {@code y} or {@link Line#ANGLE}, with its unit. */
    default String axisLabel(String axis) {
        return new Quantity(axis, axis, axis.equals(Line.ANGLE) ? "°" : lengthUnit()).axisLabel();
    }

    /** A case as people read it: {@code Kn 0.1}. */
    default String describe(Conditions conditions) {
        return parameters().stream()
                .map(parameter -> parameter.symbol() + " " + Numbers.plain(conditions.get(parameter.name())))
                .collect(Collectors.joining(", "));
    }
}
