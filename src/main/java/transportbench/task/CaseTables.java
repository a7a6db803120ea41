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
     * The cases that a user asks for, or the task's own table.
     *
     * @param answers by the names of the task's prompts
     */
    public static List<Conditions> of(Task task, Map<String, String> answers) {
        List<String> names = task.prompts().stream().map(Prompt::name).toList();
        for (String name : answers.keySet()) {
            if (!names.contains(name)) {
                throw UserException.unknown(task.name() + " parameter", name, names);
            }
        }
        return answers.isEmpty() ? task.caseTable() : task.cases(answers);
    }

    /** The product of comma-separated lists, in the order given. A parameter without one has the table's values. */
    static List<Conditions> product(Task task, Map<String, String> lists) {
        List<Conditions> cases = List.of(new Conditions(Map.of()));
        for (Parameter parameter : task.parameters()) {
            String list = lists.get(parameter.name());
            List<Double> values = list == null
                    ? task.caseTable().stream()
                            .map(each -> each.get(parameter.name()))
                            .distinct()
                            .toList()
                    : values(parameter, list);
            requireFew((long) cases.size() * values.size());
            cases = cases.stream()
                    .flatMap(known -> values.stream().map(value -> with(known, parameter.name(), value)))
                    .toList();
        }
        return cases;
    }

    static void requireFew(long cases) {
        if (cases > MOST_CASES) {
            throw new UserException("A dataset holds at most " + MOST_CASES + " cases; give fewer values.");
        }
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

    static Conditions with(Conditions known, String name, double value) {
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
