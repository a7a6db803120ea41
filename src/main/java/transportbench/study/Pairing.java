package transportbench.study;

import java.util.Arrays;
import java.util.List;
import org.hipparchus.distribution.continuous.TDistribution;
import transportbench.base.Numbers;
import transportbench.base.UserException;

/**
 * One run's relative L2 less another's, case by case, on the test cases that they share.
 *
 * @param margin half of the mean's 95% confidence interval, by Student's t
 */
public record Pairing(
        String first, String second, List<Integer> cases, double[] differences, double mean, double margin) {
    /** An error says why the two cannot be paired. */
    public static Pairing of(Survey.Errors first, Survey.Errors second) {
        if (!first.run().manifest().normaliser().equals(second.run().manifest().normaliser())) {
            throw new UserException(
                    "%s and %s were normalised on different cases, so their errors cannot be subtracted."
                            .formatted(first.label(), second.label()));
        }
        List<Integer> cases = first.split().test().stream()
                .filter(second.split().test()::contains)
                .toList();
        if (cases.size() < 2) {
            throw new UserException("%s and %s share fewer than two test cases, which is too few to pair."
                    .formatted(first.label(), second.label()));
        }
        double[] differences = cases.stream()
                .mapToDouble(index -> first.byCase().getOrDefault(index, Double.NaN)
                        - second.byCase().getOrDefault(index, Double.NaN))
                .toArray();
        Leaderboard.Spread spread = Leaderboard.Spread.of(differences);
        double t = new TDistribution(cases.size() - 1).inverseCumulativeProbability(0.975);
        return new Pairing(
                first.label(),
                second.label(),
                cases,
                differences,
                spread.mean(),
                t * spread.deviation() / Math.sqrt(cases.size()));
    }

    /** The interval and what follows from it, in words. */
    public String verdict() {
        String outcome =
                Math.abs(mean) > margin ? (mean < 0 ? first : second) + " is better" : "Neither is clearly better";
        return "%s: the mean difference is %s, with a 95%% interval from %s to %s. %s has the smaller error on %d of %d test cases."
                .formatted(
                        outcome,
                        number(mean),
                        number(mean - margin),
                        number(mean + margin),
                        mean < 0 ? first : second,
                        Arrays.stream(differences)
                                .filter(each -> each * mean > 0)
                                .count(),
                        cases.size());
    }

    private static String number(double value) {
        return Numbers.readable(value, 2);
    }
}
