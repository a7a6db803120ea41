package transportbench.task;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import transportbench.field.Conditions;

/**
 * Which cases of a dataset, by index, train a model, which watch its training, and which judge it.
 * No split depends on a run's seed, so runs with different seeds can be compared.
 */
public record Split(List<Integer> train, List<Integer> validation, List<Integer> test) {
    private static final double TEST_SHARE = 0.2;
    private static final long SEED = 42;

    /** The authors' split for a dataset of the task's full size, and a seeded 80/20 shuffle for any other. */
    public static Split standard(Task task, List<Conditions> cases) {
        List<Integer> ascending = CaseTables.ascending(cases);
        int testCount = cases.size() < 2 ? 0 : (int) Math.max(1, Math.round(TEST_SHARE * cases.size()));
        List<Integer> test = cases.size() == task.caseTable().size()
                ? task.testCases().stream().map(ascending::get).sorted().toList()
                : draw(ascending, testCount);
        return new Split(without(ascending, test), List.of(), test);
    }

    /** Moves a share of the training cases to validation. */
    public Split withValidation(double share) {
        List<Integer> slice = draw(train, share == 0 ? 0 : (int) Math.max(1, Math.round(share * train.size())));
        return new Split(without(train, slice), slice, test);
    }

    /** The case to look at first: one that no model has seen, if there is any. */
    public int firstTestCase() {
        return test.isEmpty() ? 0 : test.get(0);
    }

    /** {@code train}, {@code validation}, {@code test} or {@code unused}. */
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

    private static List<Integer> draw(List<Integer> from, int count) {
        List<Integer> shuffled = new ArrayList<>(from);
        Collections.shuffle(shuffled, new Random(SEED));
        return shuffled.stream().limit(count).sorted().toList();
    }

    private static List<Integer> without(List<Integer> all, List<Integer> some) {
        Set<Integer> left = Set.copyOf(some);
        return all.stream().filter(index -> !left.contains(index)).sorted().toList();
    }
}
