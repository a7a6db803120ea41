package transportbench.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import transportbench.Fixtures;
import transportbench.train.Setting;
import transportbench.train.Settings;

/**
 * Peak memory of each 33M model on the double cone's grid, on Linux. Not part of {@code mvn verify}:
 * {@code mvn test -Dtest=MemoryValidation}.
 */
class MemoryValidation {
    @ParameterizedTest
    @MethodSource("transportbench.validation.Trial#networks")
    void twoStepsFitInTwelveGigabytes(String model, @TempDir Path temp) throws IOException {
        Trial trial = Trial.plan(
                temp, model, 17, 384, Settings.NONE.with(Setting.BUDGET, "33M").with(Setting.BATCH, 8));
        try (Peer ours = Peer.ours()) {
            ours.ask("load " + trial.run().folder());
            double seconds = Double.parseDouble(ours.ask("step"));
            double gigabytes = Fixtures.memoryBytes(ours.handle(), "VmHWM") / 1e9;
            System.out.printf(
                    "%-8s %d parameters, chunk %d: %.1f GB, %.1f s a step%n",
                    model,
                    trial.manifest().parameters(),
                    trial.manifest().compute().chunk(),
                    gigabytes,
                    seconds);
            assertThat(gigabytes).isLessThan(12);
        }
    }
}
