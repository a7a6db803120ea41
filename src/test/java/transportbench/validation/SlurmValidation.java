package transportbench.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import transportbench.benchmark.BenchmarkJob;
import transportbench.benchmark.Study;
import transportbench.benchmark.runner.StudyBatch;
import transportbench.io.AtomicFiles;
import transportbench.job.JobState;
import transportbench.job.batch.SlurmRunner;

/**
 * Runs a study on a one-node Slurm cluster. It is not part of {@code mvn verify}; run it with
 * {@code sudo src/test/slurm/one-node mvn test -Dtest=SlurmValidation}.
 */
class SlurmValidation {
    private static final String PLAN = "--tasks cavity --models unet --seeds 4 --epochs 40 --full draft";
    private static final String ON_SLURM = PLAN + " --on slurm --partition main --time 30 --simulation-cores 2";

    @TempDir
    Path temp;

    @Test
    void aStudySurvivesACancelAWarningAndARequeueAndMatchesTheLocalOne() {
        assertThat(System.getenv("SLURM_CONF")).as("the Slurm of one-node").isNotNull();
        Path folder = temp.resolve("it's a \"study\" for $USER, 100%j");
        StudyFixtures.run(0, StudyFixtures.benchmark(folder, ON_SLURM));
        Study study = Study.open(folder);
        SlurmRunner slurm = new SlurmRunner(new StudyBatch(study));
        assertThat(StudyFixtures.run(1, StudyFixtures.benchmark(folder, ON_SLURM)))
                .contains("still has jobs");

        BenchmarkJob first = awaitTraining(study);
        assertThat(StudyFixtures.run(0, StudyFixtures.benchmark(folder, "--status")))
                .contains("running at", "RUNNING", "PENDING");
        StudyFixtures.run(0, StudyFixtures.benchmark(folder, "--cancel"));
        StudyFixtures.await("the cancellation", () -> slurm.queued().isEmpty());
        assertThat(study.hasState(first, JobState.PAUSED)).isTrue();
        assertThat(study.folder().report()).doesNotExist();

        StudyFixtures.run(0, StudyFixtures.benchmark(folder, ON_SLURM));
        awaitTraining(study);
        List<String> running = slurm.queued().stream()
                .filter(line -> line.contains("RUNNING"))
                .map(line -> line.split(" ")[0])
                .toList();
        StudyFixtures.run(0, new ProcessBuilder("scancel", "--batch", "--signal=USR1", running.get(0)));
        StudyFixtures.run(0, new ProcessBuilder("scontrol", "requeue", running.get(1)));
        for (String job : running) {
            StudyFixtures.await(
                    "the requeue",
                    () -> StudyFixtures.run(0, new ProcessBuilder("scontrol", "show", "job", job))
                            .contains("Restarts=1"));
        }
        StudyFixtures.await("the end", () -> slurm.queued().isEmpty());
        assertThat(study.unfinishedJobs()).isEmpty();
        assertThat(AtomicFiles.list(folder.resolve("slurm")))
                .anyMatch(file -> file.toString().endsWith(".log"));

        Path local = temp.resolve("local");
        StudyFixtures.run(0, StudyFixtures.benchmark(local, PLAN));
        StudyFixtures.assertSameTables(folder, local);
    }

    @Test
    void eachKindOfJobGetsItsPartitionAndAJobThatCannotStartShowsWhy() throws IOException {
        assertThat(System.getenv("SLURM_CONF")).as("the Slurm of one-node").isNotNull();
        Path folder = temp.resolve("study");
        String options =
                "--tasks cavity --models unet --seeds 1 --epochs 1 --full draft --on slurm --simulation-cores 1"
                        + " --partition main --time 30 --simulation-partition long --simulation-time 1-0 --messages "
                        + temp.resolve("100%j");
        slurm("scontrol update PartitionName=long State=DOWN");
        StudyFixtures.run(0, StudyFixtures.benchmark(folder, options));
        assertThat(slurm("squeue --noheader --sort=i --format=%P,%l").lines())
                .containsExactly("long,1-00:00:00", "main,30:00", "long,1-00:00:00");
        assertThat(statusAfterRunningWithout(folder, folder))
                .contains("FAILED", "couldn't chdir", "cannot reach the folder", "It did not start.");

        slurm("scontrol update PartitionName=long State=DOWN");
        StudyFixtures.run(0, StudyFixtures.benchmark(folder, options));
        assertThat(statusAfterRunningWithout(folder, temp.resolve("100%j")))
                .contains("FAILED", "could not write in " + temp.resolve("100%j"))
                .doesNotContain("couldn't chdir");
    }

    /** Lets the waiting jobs run while a folder is out of their reach, and returns the study's status afterwards. */
    private String statusAfterRunningWithout(Path study, Path unreachable) throws IOException {
        Path aside = Files.move(unreachable, temp.resolve("aside"));
        slurm("scontrol update PartitionName=long State=UP");
        StudyFixtures.await("the end", () -> slurm("squeue --noheader").isBlank());
        Files.move(aside, unreachable);
        String status = StudyFixtures.run(0, StudyFixtures.benchmark(study, "--status"));
        System.out.println(status);
        return status;
    }

    private static String slurm(String command) {
        return StudyFixtures.run(0, new ProcessBuilder(command.split(" ")));
    }

    /** Waits until two training jobs are running, and returns the first. */
    private static BenchmarkJob awaitTraining(Study study) {
        Supplier<List<BenchmarkJob>> busy = () -> study.spec().jobs().stream()
                .filter(BenchmarkJob.Training.class::isInstance)
                .filter(job -> study.status(job)
                        .filter(status -> status.state() == JobState.RUNNING && status.done() > 0)
                        .isPresent())
                .toList();
        StudyFixtures.await("two trainings", () -> busy.get().size() == 2);
        return busy.get().get(0);
    }
}
