package transportbench.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import transportbench.tensor.Device;
import transportbench.tensor.Hardware;
import transportbench.tensor.Precision;
import transportbench.train.Setting;
import transportbench.train.Settings;

/**
 * One training step of each paper-sized model, over PyTorch's in float32. The three take turns, each in its own
 * process, and each figure is a median. Not part of {@code mvn verify}:
 * {@code mvn test -Dtest=StepBenchmark -Dpython=PATH}.
 */
class StepBenchmark {
    private static final int ROUNDS = 5;
    private static final double TURN_SECONDS = 0.5;
    /** Long enough for the last peer's threads to stop spinning. */
    private static final int REST_MILLIS = 250;

    private static final boolean HAS_BFLOAT16 = Hardware.hasBfloat16(Device.CPU);

    @TempDir
    Path temp;

    private static double turn(Peer peer) throws IOException, InterruptedException {
        Thread.sleep(REST_MILLIS);
        DoubleSummaryStatistics seconds = new DoubleSummaryStatistics();
        while (seconds.getSum() < TURN_SECONDS) {
            seconds.accept(Double.parseDouble(peer.ask("step")));
        }
        return seconds.getAverage();
    }

    /** Median seconds a step: PyTorch, ours in float32, and ours in bfloat16, which is NaN without its instructions. */
    private double[] race(String model, int rows, int columns) throws IOException, InterruptedException {
        Trial exact = Trial.plan(temp, model, rows, columns, Settings.NONE);
        Trial rough = Trial.plan(temp, model, rows, columns, Settings.NONE.with(Setting.PRECISION, Precision.BFLOAT16));
        exact.writeProblem();
        try (Peer pytorch = Peer.pytorch();
                Peer float32 = Peer.ours();
                Peer bfloat16 = Peer.ours()) {
            assertThat(pytorch.ask("load " + exact.run().folder())).startsWith("PyTorch 2.7.1");
            float32.ask("load " + exact.run().folder());
            bfloat16.ask("load " + rough.run().folder());
            List<Peer> peers = List.of(pytorch, float32, bfloat16);
            // The first round warms up, and is dropped.
            double[][] seconds = new double[peers.size()][1 + ROUNDS];
            for (int round = 0; round <= ROUNDS; round++) {
                for (int k = 0; k < peers.size(); k++) {
                    seconds[k][round] = peers.get(k) == bfloat16 && !HAS_BFLOAT16 ? Double.NaN : turn(peers.get(k));
                }
            }
            return Arrays.stream(seconds)
                    .mapToDouble(turns -> Arrays.stream(turns).skip(1).sorted().toArray()[ROUNDS / 2])
                    .toArray();
        }
    }

    @Test
    void stepTimeOverPyTorchs() throws IOException, InterruptedException {
        List<double[]> races = new ArrayList<>();
        System.out.println("| Model | Grid | PyTorch, ms | float32 | bfloat16 |");
        for (int[] size : new int[][] {{50, 50}, {128, 192}}) {
            for (String model : Trial.networks()
                    .filter(name -> name.matches(System.getProperty("models", ".*")))
                    .toList()) {
                double[] seconds = race(model, size[0], size[1]);
                races.add(seconds);
                System.out.printf(
                        "| `%s` | %d x %d | %.0f | %.2f | %.2f |%n",
                        model, size[0], size[1], 1e3 * seconds[0], seconds[1] / seconds[0], seconds[2] / seconds[0]);
            }
        }
        System.out.printf("| Geometric mean | | | %.2f | %.2f |%n", geometricMean(races, 1), geometricMean(races, 2));
    }

    private static double geometricMean(List<double[]> races, int peer) {
        return Math.exp(races.stream()
                .mapToDouble(seconds -> Math.log(seconds[peer] / seconds[0]))
                .average()
                .orElseThrow());
    }
}
