package transportbench.benchmark.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import transportbench.base.Names;
import transportbench.task.Task;

class ClaimTest {
    /** Each entrant's three seeds lie within 1% of its mean. */
    private static List<Claim.Verdict> verdicts(ToDoubleBiFunction<Task, Entrant> mean, int seeds) {
        return Claim.all(Paper.TASKS.stream()
                        .collect(Collectors.toMap(
                                task -> task,
                                task -> Paper.errors(task).keySet().stream()
                                        .collect(Collectors.toMap(
                                                entrant -> entrant,
                                                entrant -> DoubleStream.of(0.99, 1, 1.01)
                                                        .limit(seeds)
                                                        .map(scatter -> scatter * mean.applyAsDouble(task, entrant))
                                                        .toArray())))))
                .stream()
                .map(Claim::verdict)
                .toList();
    }

    @Test
    void thePapersOwnFiguresBearOutAllButItsClosestRace() {
        // On the airfoil, its autoencoder leads U-Net by 0.15%.
        assertThat(verdicts((task, entrant) -> Paper.errors(task).get(entrant).relativeL2(), 3))
                .map(Names::of)
                .containsExactly("holds", "undecided", "holds", "holds", "holds", "holds");
        assertThat(Paper.TASKS)
                .map(task -> Paper.winner(task).title())
                .containsExactly("Autoencoder", "U-Net", "Point Transformer", "FNO + Fourier");
    }

    @Test
    void oneNetworkThatWinsEverywhereAndFeaturesThatHarmRefuteThem() {
        assertThat(verdicts(
                        (task, entrant) -> (entrant.model().equals("vit") ? 1 : 2) * (entrant.fourier() ? 1.5 : 1), 3))
                .containsOnly(Claim.Verdict.FAILS);
    }

    @Test
    void oneSeedDecidesNothing() {
        assertThat(verdicts((task, entrant) -> Paper.errors(task).get(entrant).relativeL2(), 1))
                .containsOnly(Claim.Verdict.UNDECIDED);
    }

    /** Student's t for four degrees of freedom is 2.776, and the difference's standard error here is the root of 2/3. */
    @Test
    void aDifferenceIsClearFromStudentsMargin() {
        assertThat(Seeds.clearlyBelow(new double[] {1, 2, 3}, new double[] {3.26, 4.26, 5.26}))
                .isFalse();
        assertThat(Seeds.clearlyBelow(new double[] {1, 2, 3}, new double[] {3.28, 4.28, 5.28}))
                .isTrue();
    }
}
