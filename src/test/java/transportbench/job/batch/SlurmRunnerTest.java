package transportbench.job.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import transportbench.benchmark.Study;
import transportbench.benchmark.runner.StudyBatch;
import transportbench.io.AtomicFiles;
import transportbench.job.gpu.GpuSetup;

/** Checks the commands that are sent to a mock Slurm. {@code SlurmValidation} uses a real one. */
class SlurmRunnerTest {
    @TempDir
    Path temp;

    private final List<List<String>> submitted = new ArrayList<>();
    private String queue = "";
    private String limits = "MaxArraySize            = 1001\nSchedulerParameters     = max_array_tasks=4";

    private SlurmRequest request() {
        return new SlurmRequest(
                new SlurmRequest.Limits("gpu", "90"),
                new SlurmRequest.Limits("long", "1-0"),
                new SlurmRequest.Limits("", "10"),
                "",
                "",
                "8G",
                4,
                Optional.of(temp.resolve("100%")));
    }

    private SlurmRunner slurm() {
        return new SlurmRunner(
                new StudyBatch(Study.plan(
                        temp.resolve("study"),
                        Map.of("tasks", "cylinder,airfoil", "models", "unet,vit", "full", "draft"))),
                command -> switch (command.get(0)) {
                    case "scontrol" -> limits;
                    case "sbatch" ->
                        command.contains("--parsable") && submitted.add(command)
                                ? (100 + submitted.size()) + ";cluster"
                                : "";
                    default -> queue;
                });
    }

    @Test
    void trainingArraysWaitForTheirSimulationAndTheReportWaitsForAllJobs() {
        assertThat(slurm().submit(request(), new GpuSetup(temp)))
                .containsExactly("101", "102", "103", "104", "105", "106", "107");
        assertThat(submitted)
                .map(command -> command.stream()
                        .filter(word -> word.matches("--(array|dependency)=.*"))
                        .collect(Collectors.joining(" ")))
                .containsExactly(
                        "--array=0-0",
                        "--array=0-0",
                        "--array=0-3 --dependency=afterok:101",
                        "--array=0-1 --dependency=afterok:101",
                        "--array=0-3 --dependency=afterok:102",
                        "--array=0-1 --dependency=afterok:102",
                        "--dependency=afterany:101:102:103:104:105:106");
    }

    @Test
    void simulationsTrainingsAndTheReportHaveTheirOwnPartitionsAndTimeLimits() {
        slurm().submit(request(), new GpuSetup(temp));
        assertThat(submitted)
                .map(command -> command.stream()
                        .filter(word -> word.matches("--(partition|time|account)=.*"))
                        .collect(Collectors.joining(" ")))
                .containsExactly(
                        "--partition=long --time=1-0",
                        "--partition=long --time=1-0",
                        "--partition=gpu --time=90",
                        "--partition=gpu --time=90",
                        "--partition=gpu --time=90",
                        "--partition=gpu --time=90",
                        "--time=10");
    }

    @Test
    void theStatusGivesTheReasonOfEachJobThatEndedUnfinished() throws IOException {
        slurm().submit(request(), new GpuSetup(temp));
        assertThat(submitted.get(0)).anyMatch(word -> word.matches("--output=.*100%%.*/%A_%a.txt"));
        Files.writeString(
                AtomicFiles.list(temp.resolve("100%")).get(0).resolve("101_0.txt"), "error: couldn't chdir\n");
        queue = """
                101_0|FAILED|NonZeroExitCode|node7
                102_0|FAILED|JobLaunchFailure|node8
                103_0|CANCELLED|DependencyNeverSatisfied|
                107|PENDING|Dependency|
                """;
        assertThat(slurm().problems())
                .satisfiesExactly(
                        line -> assertThat(line).endsWith(": FAILED (NonZeroExitCode) on node7. error: couldn't chdir"),
                        line -> assertThat(line).contains("(JobLaunchFailure) on node8", "could not write in " + temp),
                        line -> assertThat(line).endsWith("CANCELLED (DependencyNeverSatisfied). It did not start."),
                        line -> assertThat(line).contains("and 8 more: Slurm no longer lists it. It did not start."));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aScriptTellsSlurmWhyItCannotStart() throws IOException {
        ProcessBuilder missing = new ProcessBuilder(temp.resolve("java").toString());
        assertThat(runScript(SlurmScript.single(temp.resolve("unshared"), missing), 1))
                .contains("cannot reach the folder");
        assertThat(runScript(SlurmScript.array(temp, missing, List.of("first", "second")), 127))
                .contains(temp.resolve("java").toString());
    }

    /** Runs a script as the second job of an array, and returns what Slurm would write to its own file. */
    private String runScript(String script, int exitCode) throws IOException {
        ProcessBuilder job = new ProcessBuilder(
                        "bash",
                        Files.writeString(temp.resolve("job.sh"), script).toString())
                .redirectErrorStream(true);
        job.environment().putAll(Map.of("SLURM_ARRAY_TASK_ID", "1", "SLURM_JOB_ID", "12"));
        Process process = job.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.onExit().join().exitValue()).isEqualTo(exitCode);
        return output;
    }

    @Test
    void nothingIsSubmittedWhileJobsAreQueuedOrArraysAreTurnedOff() {
        queue = "101_2 RUNNING node7";
        assertThatThrownBy(() -> slurm().submit(request(), new GpuSetup(temp))).hasMessageContaining("still has jobs");
        limits = "MaxArraySize = 0";
        assertThatThrownBy(() -> slurm().submit(request(), new GpuSetup(temp)))
                .hasMessageContaining("arrays turned off");
        assertThat(submitted).isEmpty();
        assertThat(temp).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"5, true", "4:59, false", "0:04:59, false", "0:05:00, true", "0-1, true", "2h, false", "0, false"})
    void aTimeLimitMustBeInSlurmsFormatAndAtLeastFiveMinutes(String time, boolean accepted) {
        assertThat(catchThrowable(() -> new SlurmRequest.Limits("", time)) == null)
                .isEqualTo(accepted);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aScriptPassesShellMetacharactersThroughUnchanged() throws IOException {
        String awkward = "it's \"$HOME\" `id` $(id) \\ %j *\n#SBATCH";
        ProcessBuilder worker =
                new ProcessBuilder("bash", "-c", "printf '%s|' \"$ODD\" \"$0\" \"$1\"; exit 7", awkward);
        worker.environment().put("ODD", awkward);
        Path folder = Files.createDirectory(temp.resolve(awkward));
        runScript(SlurmScript.array(folder, worker, List.of("first", awkward)), 7);
        assertThat(folder.resolve("12.log")).hasContent((awkward + "|").repeat(3));
    }
}
