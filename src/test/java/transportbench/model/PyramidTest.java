package transportbench.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import transportbench.tensor.Array;
import transportbench.tensor.Example;
import transportbench.tensor.Graph;
import transportbench.tensor.Learner;
import transportbench.tensor.Learners;
import transportbench.tensor.Precision;
import transportbench.tensor.Program;
import transportbench.tensor.Torch;
import transportbench.train.Schedule;

class PyramidTest {
    private static final int ROWS = 5;
    private static final int COLUMNS = 48;
    private static final int STEPS = 600;
    private static final Signature SIGNATURE = new Signature(1, 1, 2, 1, ROWS, COLUMNS);

    /** A slanted jump, a few cells thick, which crosses half the grid as its parameter goes from -1 to 1. */
    private static double front(double parameter, int cell) {
        return Math.tanh((cell % COLUMNS + Math.floorDiv(cell, COLUMNS) - 26 - 12 * parameter) / 2);
    }

    private static Example example(double parameter) {
        return new Example(
                List.of(Array.of(k -> parameter, 1, 1), Array.of(k -> 1, 1, 1, ROWS, COLUMNS)),
                List.of(Array.of(cell -> front(parameter, cell), 1, 1, ROWS, COLUMNS)));
    }

    /** Five cases to learn from, and a sixth between two of them. */
    private static Learner learner() {
        Pyramid pyramid = new Pyramid();
        Design design = pyramid.design(SIGNATURE, Budget.solve(pyramid, Preset.QUICK, SIGNATURE, 10_000));
        Graph graph = new Graph();
        int[] shape = {Graph.BATCH, 1, ROWS, COLUMNS};
        Program loss = graph.returning(graph.input("found", shape)
                .minusSquared(graph.input("wanted", shape))
                .sum());
        int cells = SIGNATURE.cells();
        Array coordinates = Array.of(
                k -> k < cells ? 2.0 * (k % COLUMNS) / COLUMNS - 1 : 2.0 * (k - cells) / cells - 1,
                1,
                2,
                ROWS,
                COLUMNS);
        List<Example> examples = DoubleStream.of(-1, -0.5, 0, 0.5, 1, 0.25)
                .mapToObj(PyramidTest::example)
                .toList();
        return Learners.of(
                design.program(),
                List.of(coordinates),
                loss,
                examples,
                5,
                1,
                Precision.FLOAT32,
                design.graph().initialWeights(0));
    }

    @Test
    void betweenTwoTrainingCasesAFrontMovesWhereABlendOfThemWouldSmearIt() {
        Torch.useThreads(1);
        try (Learner learner = learner()) {
            for (int step = 0; step < STEPS; step++) {
                Learners.learn(learner, Schedule.ONE_CYCLE.rate(0.015, step, STEPS), 0, 1, 2, 3, 4);
            }
            double blend = IntStream.range(0, SIGNATURE.cells())
                    .mapToDouble(cell -> Math.pow((front(0, cell) + front(0.5, cell)) / 2 - front(0.25, cell), 2))
                    .sum();
            assertThat(Learners.loss(learner, 5)).isLessThan(blend / 2);
        }
    }
}
