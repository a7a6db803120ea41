package transportbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import transportbench.Fixtures;
import transportbench.base.Monitor;
import transportbench.io.Dataset;
import transportbench.job.Job;
import transportbench.job.State;
import transportbench.model.Models;
import transportbench.tensor.Device;
import transportbench.train.Compute;
import transportbench.train.Plan;
import transportbench.train.Run;
import transportbench.train.Target;
import transportbench.train.Training;

/** The commands where no GPU is set up. */
class AutoDeviceTest {
    @TempDir
    Path temp;

    private Dataset data() {
        return Fixtures.dataset(temp.resolve("data"), 5);
    }

    private Path plannedOnACard(Dataset data, String name, boolean automatic) {
        Target card = new Target(Device.CUDA, Optional.empty(), automatic ? "it has passed" : null);
        return plannedOn(card, data, name, false);
    }

    private Path plannedOn(Target target, Dataset data, String name, boolean compact) {
        return Plan.of(data, Models.named("ae"), Fixtures.small(1), any -> target)
                .create(temp.resolve(name), compact)
                .folder();
    }

    @Test
    void theDefaultIsTheCpuWithItsReasonAndNoWarning() {
        Path run = temp.resolve("run");
        Invocation train =
                Invocation.of("train", data().folder(), "--model", "ae", "--epochs", 1, "--threads", 1, "--out", run);
        assertThat(train.out()).contains("on CPU, 1 thread (auto: no GPU is set up)");
        assertThat(train.err()).doesNotContain("warning", "Testing");
        assertThat(Invocation.output("info", run)).contains("(auto: no GPU is set up)");
        assertThat(Invocation.output("info", run, "--json"))
                .contains("\"device\" : \"cpu\"", "\"reason\" : \"no GPU is set up\"");
    }

    @Test
    void resumeKeepsADeviceThatTheUserNamedUnlessToldToChoose() {
        Path run = plannedOnACard(data(), "run", false);
        assertThat(run.resolve("run.json")).content().doesNotContain("reason");
        Invocation.of("resume", run, "--threads", 2).failsWith("CUDA is not available: no GPU is set up");
        assertThat(new Job(run).status().state()).isEqualTo(State.FAILED);
        Invocation.of("resume", run, "--device", "gpu").failsWith("choose from auto, cpu, cuda");
        assertThat(Invocation.output("resume", run, "--device", "auto")).contains("is finished");
        assertThat(Run.open(run).manifest().compute().explained()).isEqualTo("CPU, 2 threads (auto: no GPU is set up)");
    }

    @Test
    void autoChoosesAgainForItsOwnRunsOnly() {
        Dataset data = data();
        Job automatic = new Job(plannedOn(Target.cpu("no GPU is set up"), data, "automatic", false));
        Job named = new Job(plannedOn(Target.cpu(null), data, "named", false));
        Target card = new Target(Device.CUDA, Optional.empty(), "it has passed");
        automatic.chooseDeviceAgain(any -> card);
        named.chooseDeviceAgain(any -> card);
        assertThat(automatic.cardTraining()).map(Compute::reason).contains("it has passed");
        assertThat(named.cardTraining()).isEmpty();
    }

    @Test
    void aCompactRunKeepsNoPathFromItsReason() {
        Path run = plannedOn(Target.cpu("/home/someone/torch holds no libtorch"), data(), "run", true);
        Training.carryOut(Run.open(run), Monitor.NONE);
        assertThat(run.resolve("run.json")).content().doesNotContain("someone").contains("the GPU could not be used");
    }

    @Test
    void anAutomaticRunThatHasLostItsCardResumesOnTheCpu() {
        Path run = plannedOnACard(data(), "run", true);
        assertThat(Invocation.output("resume", run)).contains("is finished");
        assertThat(Run.open(run).manifest().compute().device()).isEqualTo(Device.CPU);
    }
}
