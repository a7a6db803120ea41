package transportbench.task;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import transportbench.base.Lists;
import transportbench.field.Conditions;

/**
 * The indices of a dataset's training, validation and test cases. No split depends on a run's seed, so runs with
 * different seeds can be compared.
 */
public record Split(List<Integer> train, List<Integer> validation, List<Integer> test) {
    /** How the test cases are chosen: by the standard split, or from the top or bottom of a parameter's range. */
    public enum Kind {
        STANDARD,
        TOP,
        BOTTOM
    }

    public static final double TEST_FRACTION = 0.2;
    private static final long SEED = 42;

    /** Returns the paper's split for a dataset of the task's full size, and a seeded 80/20 shuffle for any other. */
    public static Split standard(Task task, List<Conditions> cases) {
        List<Integer> ascending = CaseTables.ascendingIndices(cases);
        int testCount = cases.size() < 2 ? 0 : countOf(TEST_FRACTION, cases.size());
        List<Integer> test = task.cases()
                .paperTestCases(cases)
                .map(indices -> indices.stream().sorted().toList())
                .orElseGet(() -> seededSample(ascending, testCount));
        return new Split(without(ascending, test), List.of(), test);
    }

    /** Holds out the highest or lowest fraction of a parameter's distinct values, so that a model must extrapolate. */
    public static Split holdingOut(List<Conditions> cases, String parameter, boolean top, double fraction) {
        Comparator<Double> extremeFirst = top ? Comparator.reverseOrder() : Comparator.naturalOrder();
        List<Double> values = cases.stream()
                .map(conditions -> conditions.get(parameter))
                .distinct()
                .sorted(extremeFirst)
                .toList();
        Set<Double> heldOut = Set.copyOf(values.subList(0, countOf(fraction, values.size())));
        List<Integer> all = IntStream.range(0, cases.size()).boxed().toList();
        List<Integer> test = all.stream()
                .filter(index -> heldOut.contains(cases.get(index).get(parameter)))
                .toList();
        return new Split(without(all, test), List.of(), test);
    }

    /**
     * Splits the cases so that no group is divided. The splitter sees only the first case of each group, and the other
     * members join that case's subset.
     */
    public static Split keepingTogether(
            List<Conditions> cases, List<List<Integer>> groups, Function<List<Conditions>, Split> splitter) {
        Map<Integer, List<Integer>> members = new TreeMap<>();
        IntStream.range(0, cases.size()).forEach(index -> members.put(index, List.of(index)));
        for (List<Integer> group : groups) {
            group.forEach(members::remove);
            members.put(group.get(0), group);
        }
        List<List<Integer>> units = List.copyOf(members.values());
        Split split = splitter.apply(
                units.stream().map(unit -> cases.get(unit.get(0))).toList());
        UnaryOperator<List<Integer>> expand = indices ->
                indices.stream().map(units::get).flatMap(List::stream).sorted().toList();
        return new Split(expand.apply(split.train), expand.apply(split.validation), expand.apply(split.test));
    }

    /** Keeps that many of the training cases, evenly spaced in ascending order from the first to the last. */
    public Split withShots(List<Conditions> cases, int shots) {
        List<Integer> ordered = CaseTables.ascendingIndices(cases).stream()
                .filter(Set.copyOf(train)::contains)
                .toList();
        return new Split(Lists.evenlySpaced(ordered, shots).stream().sorted().toList(), validation, test);
    }

    /** Moves a fraction of the training cases to validation. */
    public Split withValidation(double fraction) {
        List<Integer> validationCases = seededSample(train, countOf(fraction, train.size()));
        return new Split(without(train, validationCases), validationCases, test);
    }

    /** Returns one fold of a cross-validation on the training cases, whose test cases are the fold. No group is divided. */
    public Split fold(int fold, int folds, List<List<Integer>> groups) {
        Map<Integer, Integer> leaders = new HashMap<>();
        groups.forEach(group -> group.forEach(member -> leaders.put(member, group.get(0))));
        UnaryOperator<Integer> leader = index -> leaders.getOrDefault(index, index);
        List<Integer> units = train.stream().map(leader).distinct().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(units, new Random(SEED));
        List<Integer> heldOut = train.stream()
                .filter(index -> units.indexOf(leader.apply(index)) % folds == fold)
                .toList();
        return new Split(without(train, heldOut), List.of(), heldOut);
    }

    /** Returns the case that views show first: the first test case, or case 0 if there is none. */
    public int firstTestCase() {
        return test.isEmpty() ? 0 : test.get(0);
    }

    /** Returns the subset of a case: {@code train}, {@code validation}, {@code test} or {@code unused}. */
    public String role(int index) {
        if (test.contains(index)) {
            return "test";
        }
        if (validation.contains(index)) {
            return "validation";
        }
        return train.contains(index) ? "train" : "unused";
    }

    @Override
    public String toString() {
        return train.size() + " train, " + (validation.isEmpty() ? "" : validation.size() + " validation, ")
                + test.size() + " test";
    }

    /** Rounds a fraction of a count. Any fraction above zero gives at least one. */
    private static int countOf(double fraction, int count) {
        return fraction == 0 ? 0 : (int) Math.max(1, Math.round(fraction * count));
    }

    private static List<Integer> seededSample(List<Integer> from, int count) {
        List<Integer> shuffled = new ArrayList<>(from);
        Collections.shuffle(shuffled, new Random(SEED));
        return shuffled.stream().limit(count).sorted().toList();
    }

    private static List<Integer> without(List<Integer> all, List<Integer> indices) {
        Set<Integer> excluded = Set.copyOf(indices);
        return all.stream().filter(index -> !excluded.contains(index)).sorted().toList();
    }
}
