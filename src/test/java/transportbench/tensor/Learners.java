package transportbench.tensor;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Learners for tests, whose loss takes no numbers and whose network sees whole images. */
public final class Learners {
    private Learners() {}

    /** It holds the examples, and takes batches of one and of that size. */
    public static Learner of(
            Program network,
            List<Array> shared,
            Program loss,
            List<Example> examples,
            int batch,
            double clip,
            Precision precision,
            Weights weights) {
        int[] image = shared.get(0).shape();
        Set<Integer> sizes = Set.copyOf(List.of(1, batch));
        Learner learner = new Learner(
                Device.CPU,
                precision,
                new Problem(network, shared, loss, 0, examples.get(0), new int[] {image[2], image[3]}, clip),
                new Batching(examples.size(), 1, sizes, sizes, batch),
                weights.named());
        learner.store(0, examples);
        return learner;
    }

    public static Step step(boolean learning, double rate, int... slots) {
        return new Step(
                learning,
                IntStream.of(slots).mapToObj(slot -> new Step.Pick(slot, 0, 0)).toList(),
                rate,
                List.of());
    }

    public static void learn(Learner learner, double rate, int... slots) {
        learner.schedule(List.of(step(true, rate, slots)));
        learner.step();
    }

    public static double loss(Learner learner, int... slots) {
        learner.schedule(List.of(step(false, 0, slots)));
        learner.step();
        return learner.takeLosses().validation();
    }

    /** The gradient of a learner's one step so far. Adam's first moment is then a tenth of it. */
    public static List<Array> firstGradient(Learner learner) {
        return Weights.group(learner.state(), "m").stream()
                .map(moment -> Array.of(k -> 10.0 * moment.values()[k], moment.shape()))
                .toList();
    }
}
