package transportbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import transportbench.Fixtures;
import transportbench.analysis.Profile;
import transportbench.base.Checkpoint;
import transportbench.base.ProgressMonitor;
import transportbench.dataset.Dataset;
import transportbench.field.FlowCase;
import transportbench.field.ProfilePath;
import transportbench.field.Unsteadiness;
import transportbench.io.AtomicFiles;
import transportbench.io.Csv;
import transportbench.io.SolverCheckpointFile;
import transportbench.job.SimulationJob;
import transportbench.model.zoo.Models;
import transportbench.run.Run;
import transportbench.run.TrainingPlan;
import transportbench.run.config.LearningRateSchedule;
import transportbench.run.config.TrainingConfig;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;
import transportbench.task.FieldScaler;
import transportbench.task.Quality;
import transportbench.task.SimulatedTask;
import transportbench.task.SolverOptions;
import transportbench.task.builtin.Tasks;

/** Tests the commands on the double cone. */
class ConeCommandsTest {
    @TempDir
    Path temp;

    /** The expected wall values are Holden and Wadhams's measurements. */
    @Test
    void run35IsSolvedThoughTheCaseBeforeItDiverges() throws IOException {
        SimulatedTask task = Tasks.named("double-cone");
        Dataset dataset = SimulationJob.plan(
                temp.resolve("data"),
                task,
                task.cases().parse(Map.of("rho", "6.081e-4", "u", "2000,2576", "t_inf", "102.2", "t_vib", "2711")),
                new SolverOptions(Quality.DRAFT, 2, 0),
                1);
        SolverCheckpointFile checkpoint = dataset.checkpoint(0);
        task.solver()
                .create(new SolverOptions(Quality.DRAFT, 2, 0))
                .solve(dataset.cases().get(0), () -> Files.exists(checkpoint.file()), progress -> {}, checkpoint);
        Checkpoint.Snapshot state = checkpoint.load().orElseThrow();
        Arrays.fill(state.get("time_step_factors"), Double.NaN);
        checkpoint.save(state);

        CommandRun.of("resume", dataset.folder()).failsWith("Case 0 (Ma 9.7", "diverged", "other cases are done");
        assertThat(AtomicFiles.list(dataset.folder().resolve("cases")))
                .extracting(AtomicFiles::fileName)
                .containsExactly("0001.h5");
        FlowCase flow = dataset.read(1);
        assertThat(flow.unsteadiness()).isNull();
        assertThat(flow.field("rho").fluidValues()).allMatch(density -> density > 0);
        assertThat(Profile.along(new ProfilePath.Row(16), flow.field("mach")).values())
                .containsOnly(12.5);

        CommandRun.output("export", dataset.folder(), "--case", 1, "--wall", "--out", temp.resolve("wall.csv"));
        List<double[]> wall = Csv.readNumbers(temp.resolve("wall.csv"), 5);
        double[] at40 =
                wall.stream().filter(face -> face[0] > 0.0403).findFirst().orElseThrow();
        assertThat(at40[2]).isCloseTo(760.5, withinPercentage(12));
        assertThat(at40[4]).isCloseTo(140_253, withinPercentage(20));
        assertThat(wall.stream().filter(face -> face[3] < 0).findFirst().orElseThrow()[0])
                .isBetween(0.055, 0.070);
        assertThat(Collections.max(wall, Comparator.comparingDouble(face -> face[2]))[0])
                .isBetween(0.108, 0.118);
    }

    @Test
    void trainingOnTheConeUsesItsOwnScheduleCurriculumAndScaling() throws IOException {
        Path data = Fixtures.cones(temp.resolve("data")).folder();
        Path run = temp.resolve("run");
        CommandRun.output("train", data, "--model", "fno", "--fourier", "--epochs", 1, "--out", run);
        assertThat(CommandRun.output("info", run)).contains("one-cycle", "curriculum");
        JsonNode scores = new ObjectMapper().readTree(CommandRun.output("evaluate", run, "--json"));
        assertThat(scores.at("/0/test/relative_l2_space").asText()).isEqualTo("physical");
        assertThat(scores.at("/0/paper_relative_l2_on_other_data").asDouble()).isEqualTo(0.41612);
        assertThat(Run.open(run).manifest().normaliser().fields())
                .extracting(FieldScaler::logarithmic)
                .containsExactly(true, false, false, true);
        assertThat(TrainingPlan.of(
                                Dataset.open(data),
                                Models.named("ae"),
                                TrainingOptions.NONE.with(TrainingOption.PRESET, "paper"))
                        .config())
                .extracting(
                        TrainingConfig::budget, TrainingConfig::batch, TrainingConfig::schedule, TrainingConfig::clip)
                .containsExactly(33_000_000L, 8, LearningRateSchedule.ONE_CYCLE, 1.0);

        CommandRun.output(
                "train", data, "--model", "ae", "--no-curriculum", "--epochs", 1, "--out", temp.resolve("plain"));
        assertThat(Run.open(temp.resolve("plain")).manifest().protocol().curriculum())
                .isFalse();

        assertThat(CommandRun.output("plot", run, "--unrolled", "--row", 2, "--out", temp.resolve("p.png")))
                .contains("p.png: p in case");
        assertThat(CommandRun.output("plot", run, "--field", "T_vib", "--out", temp.resolve("t.png")))
                .contains("t.png: T_vib in case");
        CommandRun.of("plot", run, "--row", 17, "--out", temp.resolve("r.png")).failsWith("row", "between 0 and 16");

        Path out = temp.resolve("predicted");
        CommandRun.output("predict", run, "--ma", 10, "--re", 3e5, "--t-inf", 200, "--out", out);
        CommandRun.output("export", out, "--out", temp.resolve("case.csv"));
        assertThat(Files.readAllLines(temp.resolve("case.csv")).subList(0, 1))
                .containsExactly("i,j,x,y,mask,rho,u,v,p");
        assertThat(Csv.readNumbers(temp.resolve("case.csv"), 9).get(383)[3]).isEqualTo(0.130925);
        CommandRun.of("plot", out, "--field", "T", "--out", temp.resolve("none.png"))
                .failsWith("Only the solver gives T");
    }

    @Test
    void infoListsTheTimeAveragedCases() throws IOException {
        Dataset dataset = Fixtures.cones(temp.resolve("data"));
        assertThat(dataset.read(1).unsteadiness()).isEqualTo(new Unsteadiness.Averaged(0.002, 0.1));
        assertThat(CommandRun.output("info", dataset.folder())).containsPattern("averaged in time +case 1\\R");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--ma 0.8 --re 3e5 --t-inf 200 | ma must be between 5 and 20, not 0.8",
                "--ma 0.8 | ma must be between 5 and 20",
                "--rho 1e-3 --u 600 --t-inf 1000 | must be between 5 and 20, not 0.93",
                "--ma 10 --re 3e5 --t-inf 200 --u 3000 | would contradict",
                "--ma 10 --t-inf 200 | re is missing",
                "--t-vib 2000 | ma is missing",
                "--ma 20 --re 3e5 --t-inf 1000 | holds up to 15",
                "--ma 10 --re 1e8 --t-inf 200 | re must be between",
                "--ma 10 --re 3e5 --t-inf NaN | t_inf must be a finite number",
                "--order 1 | no order of accuracy",
                "--rows 3 | rows must be between 9 and 257, not 3",
                "--rows 100000 | rows must be between 9 and 257",
                "--gas three-temperature | state-to-state",
                "--no-vv | Only the state-to-state gas"
            })
    void invalidFreestreamConditionsAreRefused(String options, String cause) {
        Path out = temp.resolve("out");
        CommandRun.of(Stream.concat(Stream.of("simulate", "double-cone", "--out", out), Stream.of(options.split(" ")))
                        .toArray())
                .failsWith(cause);
        assertThat(out).doesNotExist();
    }

    @Test
    void casesOfTwoSolversNeverMeetInOneDataset() {
        Dataset earlier = Fixtures.cones(temp.resolve("earlier"));
        AtomicFiles.delete(earlier.file(4));

        CommandRun.of("resume", earlier.folder()).failsWith("another release's solver", "new folder");
        assertThat(earlier.finishedCases()).containsExactly(0, 1, 2, 3);

        earlier.finishedCases().forEach(index -> AtomicFiles.delete(earlier.file(index)));
        assertThat(new SimulationJob(earlier).run(ProgressMonitor.of((done, total, detail) -> {}, () -> true)))
                .isFalse();
        assertThat(Dataset.open(earlier.folder()).fromAnotherSolver()).isFalse();
        assertThat(Stream.of("double-cone", "double-cone-sharp", "double-cone-levels", "cavity"))
                .filteredOn(name -> Dataset.open(Fixtures.SAMPLES.resolve(name)).fromAnotherSolver())
                .containsExactly("double-cone");
    }
}
