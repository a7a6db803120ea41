package transportbench.refine;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import transportbench.base.Lists;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.FlowCase;
import transportbench.field.Parameter;
import transportbench.model.CaseEncoder;
import transportbench.model.InputMode;
import transportbench.model.zoo.Warp;
import transportbench.run.Run;
import transportbench.task.SimulatedTask;
import transportbench.task.Task;
import transportbench.task.scaling.PaperNormaliser;
import transportbench.task.scaling.PhysicalScaling;

/**
 * Proposes the cases to simulate next. It fits {@code warp} to a run's training cases, and picks the conditions whose
 * solutions would most reduce that model's variance. It reads no test case.
 */
public final class CaseSuggestions {
    public static final int DEFAULT_COUNT = 4;
    public static final int MAX_COUNT = 100;

    private static final int CANDIDATES_OF_EACH_KIND = 300;
    private static final int DIGITS = 3;
    private static final long SEED = 0;

    private CaseSuggestions() {}

    /** Returns the conditions, the most useful first. They lie within the range of the training cases. */
    public static List<Conditions> of(Run run, Dataset dataset, int count) {
        Numbers.requireWithin("cases", count, 1, MAX_COUNT);
        SimulatedTask task = SimulatedTask.require(dataset.task());
        List<Conditions> training = run.manifest().split().train().stream()
                .map(dataset.cases()::get)
                .toList();
        List<Conditions> table = task.cases().table().stream()
                .filter(conditions -> run.manifest().normaliser().parameters().stream()
                        .allMatch(scaler -> scaler.withinSpread(conditions.get(scaler.name()))))
                .toList();
        Set<Conditions> solved = Set.copyOf(dataset.cases());
        List<Conditions> candidates = Stream.concat(
                        Lists.evenlySpaced(table, Math.min(CANDIDATES_OF_EACH_KIND, table.size())).stream(),
                        between(task, training))
                .distinct()
                .filter(conditions -> !solved.contains(conditions))
                .toList();
        if (candidates.size() < count) {
            throw new UserException(
                    "The training cases of %s leave room for %s between them; ask for fewer, or simulate a wider range."
                            .formatted(run.folder(), Numbers.countWithNoun(candidates.size(), "new case")));
        }
        return among(task, Lists.lazyMap(run.manifest().split().train(), dataset::read), candidates, count);
    }

    /** Chooses among candidates, given the flows that are already solved. */
    public static List<Conditions> among(Task task, List<FlowCase> solved, List<Conditions> candidates, int count) {
        Domain domain = solved.get(0).domain();
        CaseEncoder encoder = new CaseEncoder(
                PaperNormaliser.fit(task, solved.stream()).parameters(),
                List.of(),
                PhysicalScaling.fit(task, solved.stream()),
                domain.grid(),
                InputMode.PARAMETERS,
                0,
                0);
        return Warp.mostInformative(
                        encoder,
                        Lists.lazyMap(solved, encoder::encode),
                        candidates.stream()
                                .map(conditions -> encoder.conditions(conditions, domain))
                                .toList(),
                        count)
                .stream()
                .map(candidates::get)
                .toList();
    }

    /** Returns valid conditions at random places on the lines between pairs of cases. */
    private static Stream<Conditions> between(Task task, List<Conditions> cases) {
        Random random = new Random(SEED);
        return Stream.generate(() -> blend(
                        task,
                        cases.get(random.nextInt(cases.size())),
                        cases.get(random.nextInt(cases.size())),
                        random.nextDouble()))
                .limit(CANDIDATES_OF_EACH_KIND)
                .filter(conditions -> isValid(task, conditions));
    }

    private static Conditions blend(Task task, Conditions from, Conditions to, double fraction) {
        Conditions blended = from;
        for (Parameter parameter : task.parameters()) {
            double a = from.get(parameter.name());
            double b = to.get(parameter.name());
            double value = a > 0 && b > 0 ? a * Math.pow(b / a, fraction) : a + fraction * (b - a);
            double rounded =
                    BigDecimal.valueOf(value).round(new MathContext(DIGITS)).doubleValue();
            blended = blended.with(parameter.name(), Math.max(Math.min(a, b), Math.min(Math.max(a, b), rounded)));
        }
        return blended;
    }

    private static boolean isValid(Task task, Conditions conditions) {
        try {
            task.cases().check(conditions);
            return true;
        } catch (UserException e) {
            return false;
        }
    }
}
