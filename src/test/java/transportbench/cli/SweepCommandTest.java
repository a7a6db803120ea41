package transportbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import transportbench.Fixtures;
import transportbench.dataset.Dataset;
import transportbench.io.AtomicFiles;
import transportbench.io.Json;
import transportbench.job.WorkerProcess;
import transportbench.sweep.Sweep;
import transportbench.sweep.SweepBatch;
import transportbench.sweep.SweepFixtures;

class SweepCommandTest {
    @TempDir
    Path temp;

    private Dataset dataset;
    private Path folder;

    @BeforeEach
    void createData() {
        dataset = Fixtures.dataset(temp.resolve("data"), 10);
        folder = temp.resolve("sweep");
    }

    private CommandRun sweep(String options) {
        return CommandRun.of(
                Stream.concat(Stream.of("sweep", dataset.folder(), "--out", folder), Stream.of(options.split(" ")))
                        .toArray());
    }

    private JsonNode json(CommandRun run) {
        assertThat(run.exit()).as(run.err()).isZero();
        return Json.parse(folder, run.out().getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void aDryRunGivesThePlanAndNeitherItNorAMistakeWritesAnything() {
        JsonNode plan =
                json(sweep("--model deeponet --vary lr=0.001,0.01 --vary budget=5k,10k --epochs 7 --dry-run --json"));
        assertThat(plan.get("trials")).hasSize(4);
        assertThat(plan.at("/trials/1/values/budget").asText()).isEqualTo("10k");
        assertThat(Stream.of("training_cases", "validation_cases", "test_cases")
                        .map(key -> plan.get(key).asInt()))
                .containsExactly(8, 2, 2);
        assertThat(plan.get("core_seconds").asDouble()).isPositive();

        sweep("--model deeponet").failsWith("needs a setting to vary");
        sweep("--vary lr=0.1,1").failsWith("needs a model");
        sweep("--model pod --vary lr=0.1,1").failsWith("no settings to choose");
        sweep("--model deeponet --vary bands=4,40").failsWith("With bands=40", "between 1 and 16");
        sweep("--model deeponet --vary lr=0.1,1 --validation 0").failsWith("to choose on");
        sweep("--model mine.pt --vary budget=1k,2k").failsWith("vary the model");
        sweep("--model deeponet --vary lr=0.1,1 --partition gpu").failsWith("--on slurm");
        CommandRun.of("sweep", "--out", folder).failsWith("holds no sweep");
        assertThat(folder).doesNotExist();
    }

    @Test
    void aSweepWhoseWorkerIsKilledGoesOnWithoutTrainingAnythingAgain() throws IOException {
        String options = "--model deeponet --budget 5k --lr 0.01 --vary epochs=1,400";
        Sweep sweep = SweepFixtures.plan(dataset, folder, "lr=0.01", "epochs=1,400");
        sweep.create();
        SweepFixtures.runJob(sweep, "trial-1");
        Path first = sweep.folder().trial("trial-1").resolve("weights.safetensors");
        FileTime trained = Files.getLastModifiedTime(first);
        Path second = sweep.folder().trial("trial-2");
        Process worker = WorkerProcess.builder(
                        SweepBatch.class, folder, Optional.empty(), "job", folder.toString(), "trial-2")
                .start();
        Fixtures.await("a checkpoint", () -> Files.exists(second.resolve("state.safetensors")));
        worker.destroyForcibly().onExit().join();
        assertThat(CommandRun.output("sweep", "--out", folder, "--status"))
                .contains("1 of 2 trials done", "interrupted");
        sweep(options + " --seeds 2").failsWith("another sweep", "seeds is 1 there, not 2");

        assertThat(CommandRun.output("resume", folder)).contains("1 trial left", "Chosen: epochs=400", "test error");

        assertThat(Files.getLastModifiedTime(first)).isEqualTo(trained);
        Sweep unbroken = SweepFixtures.plan(dataset, temp.resolve("unbroken"), "lr=0.01", "epochs=1,400");
        unbroken.create();
        SweepFixtures.runJob(unbroken, "trial-2");
        assertThat(sweep.folder().score("trial-2"))
                .hasSameTextualContentAs(unbroken.folder().score("trial-2"));
        CommandRun again = sweep(options + " --json");
        assertThat(again.err()).isEmpty();
        assertThat(json(again)).isEqualTo(Json.parse(folder, AtomicFiles.read(folder.resolve("results.json"))));
        assertThat(json(again).at("/chosen/test_error").asDouble()).isBetween(1e-6, 0.05);
        assertThat(Files.readAllLines(folder.resolve("results.csv")))
                .hasSize(3)
                .startsWith("trial,setting,seed,epochs,state,validation_error,parameters,seconds,chosen,failure");

        Fixtures.replace(folder.resolve("sweep.json"), "\"format_version\" : 1", "\"format_version\" : 2");
        CommandRun.of("resume", folder).failsWith("format version 2");
    }
}
