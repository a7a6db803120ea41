package transportbench.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import transportbench.benchmark.Item;
import transportbench.benchmark.Slurm;
import transportbench.benchmark.Study;
import transportbench.io.Disk;
import transportbench.job.State;

/** Not part of {@code mvn verify}: {@code sudo src/test/slurm/one-node mvn test -Dtest=SlurmValidation}. */
class SlurmValidation {
    private static final String PLAN = "--tasks cavity --models unet --seeds 4 --epochs 40 --full draft";
    private static final String ON_SLURM = PLAN + " --on slurm --partition main --time 30 --simulation-cores 2";

    @TempDir
    Path temp;

    @Test
    void aStudySurvivesACancelAWarningAndARequeueAndMatchesTheLocalOne() {
        assertThat(System.getenv("SLURM_CONF")).as("the Slurm of one-node").isNotNull();
        Path folder = temp.resolve("it's a \"study\" for $USER, 100%j");
        Studies.run(0, Studies.benchmark(folder, ON_SLURM));
        Study study = Study.open(folder);
        Slurm slurm = new Slurm(study);
        assertThat(Studies.run(1, Studies.benchmark(folder, ON_SLURM))).contains("still has jobs");

        Item first = awaitTraining(study);
        assertThat(Studies.run(0, Studies.benchmark(folder, "--status"))).contains("running at", "RUNNING", "PENDING");
        Studies.run(0, Studies.benchmark(folder, "--cancel"));
        Studies.await("the cancellation", () -> slurm.queued().isEmpty());
        assertThat(study.is(first, State.PAUSED)).isTrue();
        assertThat(study.folder().report()).doesNotExist();

        Studies.run(0, Studies.benchmark(folder, ON_SLURM));
        awaitTraining(study);
        List<String> running = slurm.queued().stream()
                .filter(line -> line.contains("RUNNING"))
                .map(line -> line.split(" ")[0])
                .toList();
        Studies.run(0, new ProcessBuilder("scancel", "--batch", "--signal=USR1", running.get(0)));
        Studies.run(0, new ProcessBuilder("scontrol", "requeue", running.get(1)));
        for (String job : running) {
            Studies.await(
                    "the requeue",
                    () -> Studies.run(0, new ProcessBuilder("scontrol", "show", "job", job))
                            .contains("Restarts=1"));
        }
        Studies.await("the end", () -> slurm.queued().isEmpty());
        assertThat(study.missing()).isEmpty();
        assertThat(Disk.list(folder.resolve("slurm")))
                .anyMatch(file -> file.toString().endsWith(".log"));

        Path local = temp.resolve("local");
        Studies.run(0, Studies.benchmark(local, PLAN));
        Studies.assertSameTables(folder, local);
    }

    /** Until two are under way. Returns the first. */
    private static Item awaitTraining(Study study) {
        Supplier<List<Item>> busy = () -> study.scheme().items().stream()
                .filter(Item.Trained.class::isInstance)
                .filter(item -> study.status(item)
                        .filter(status -> status.state() == State.RUNNING && status.done() > 0)
                        .isPresent())
                .toList();
        Studies.await("two trainings", () -> busy.get().size() == 2);
        return busy.get().get(0);
    }
}
