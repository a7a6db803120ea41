package transportbench.task;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.field.Conditions;
import transportbench.field.Parameter;

/** Turns the lists of values that a user types into a task's cases. */
public final class CaseTables {
    public static final int MOST_CASES = 10_000;

    private CaseTables() {}

    /**
     * The product of the lists, in the order given, or the task's own table if there are none.
     *
     * @param lists comma-separated values by parameter name
     */
    public static List<Conditions> of(Task task, Map<String, String> lists) {
        if (lists.isEmpty()) {
            return task.caseTable();
        }
        List<String> names = task.parameters().stream().map(Parameter::name).toList();
        for (String name : lists.keySet()) {
            if (!names.contains(name)) {
                throw UserException.unknown(task.name() + " parameter", name, names);
            }
        }
        List<Conditions> cases = List.of(new Conditions(Map.of()));
        for (Parameter parameter : task.parameters()) {
            List<Double> values = values(parameter, lists.getOrDefault(parameter.name(), ""));
            if ((long) cases.size() * values.size() > MOST_CASES) {
                throw new UserException("A dataset holds at most " + MOST_CASES + " cases; give fewer values.");
            }
            cases = cases.stream()
                    .flatMap(known -> values.stream().map(value -> with(known, parameter.name(), value)))
                    .toList();
        }
        return cases;
    }

    private static List<Double> values(Parameter parameter, String list) {
        List<Double> values = Numbers.parseList(parameter.name(), list);
        Set<Double> seen = new HashSet<>();
        for (double value : values) {
            Numbers.requireWithin(parameter.name(), value, parameter.lowest(), parameter.highest());
            if (!seen.add(value)) {
                throw new UserException(
                        "%s lists %s twice; give each value once.".formatted(parameter.name(), Numbers.plain(value)));
            }
        }
        return values;
    }

    private static Conditions with(Conditions known, String name, double value) {
        Map<String, Double> values = new LinkedHashMap<>(known.values());
        values.put(name, value);
        return new Conditions(values);
    }

    /** The places of the cases, in ascending order of their parameters. */
    public static List<Integer> ascending(List<Conditions> cases) {
        return IntStream.range(0, cases.size())
                .boxed()
                .sorted(Comparator.comparing(cases::get, Conditions.ASCENDING))
                .toList();
    }
}
