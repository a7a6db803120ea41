package transportbench.job.batch;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import transportbench.base.EnumNames;
import transportbench.base.Installation;
import transportbench.base.Log;
import transportbench.base.ProgressMonitor;
import transportbench.job.Worker;
import transportbench.job.WorkerProcess;
import transportbench.job.gpu.GpuSetup;
import transportbench.job.process.ChildJvm;
import transportbench.run.config.DeviceChoice;
import transportbench.tensor.runtime.CudaLibtorch;

/** Starts and runs the processes of a {@link Batch}, on this machine or on a cluster's node. */
public final class BatchProcess {
    /** What a process does. */
    private enum Role {
        /** Runs the job that the last argument names. */
        JOB,
        /** Does the same, once the libtorch in the environment has passed its self-test on this node's GPU. */
        GPU_JOB,
        RESULTS,
        /** Runs the whole batch at low priority, with the GPU set-up of the workspace that the last argument names. */
        RUNNER
    }

    private BatchProcess() {}

    /** Does what the arguments ask for, and ends the process. {@code opener} opens the batch in a folder. */
    public static void main(Class<?> mainClass, Function<Path, Batch> opener, String[] arguments) {
        Role role = EnumNames.parse(Role.class, arguments[0]);
        Path folder = Path.of(arguments[1]);
        if (role == Role.RESULTS || role == Role.RUNNER) {
            Installation.prepareToDraw();
        }
        Log.start(mainClass, arguments);
        switch (role) {
            case JOB, GPU_JOB ->
                Worker.runAndExit(
                        () -> {
                            if (role == Role.GPU_JOB) {
                                // The batch keeps the result, so its later jobs on such a GPU skip the test.
                                new GpuSetup(folder.resolve(SlurmRunner.FOLDER)).choose(DeviceChoice.CUDA);
                            }
                            return opener.apply(folder).prepare(arguments[2]);
                        },
                        () -> opener.apply(folder).afterJob(arguments[2]));
            case RESULTS -> opener.apply(folder).writeResults(Map.of());
            case RUNNER ->
                new LocalRunner(opener.apply(folder), new GpuSetup(Path.of(arguments[2])), true)
                        .run(ProgressMonitor.NONE);
        }
        System.exit(0);
    }

    /** Runs a batch in a separate process, which outlives this one. */
    public static void startRunner(Batch batch, GpuSetup gpu) {
        ChildJvm.start(ChildJvm.builder(
                        batch.mainClass(),
                        List.of(),
                        EnumNames.of(Role.RUNNER),
                        batch.path().toString(),
                        gpu.root().toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        batch.path().resolve("log.txt").toFile())));
    }

    /** Returns a worker's command, to which the caller must append the job's name. */
    static ProcessBuilder worker(Batch batch) {
        return worker(batch, Role.JOB, Optional.empty());
    }

    private static ProcessBuilder worker(Batch batch, Role role, Optional<CudaLibtorch> cuda) {
        return WorkerProcess.builder(
                batch.mainClass(),
                batch.path(),
                cuda,
                EnumNames.of(role),
                batch.path().toString());
    }

    /** Returns the command of a worker on a cluster's node, whose GPU the submitter could not test. */
    static ProcessBuilder selfTestingWorker(Batch batch, CudaLibtorch libtorch) {
        return worker(batch, Role.GPU_JOB, Optional.of(libtorch));
    }

    static ProcessBuilder resultsWriter(Batch batch) {
        return ChildJvm.builder(
                batch.mainClass(),
                List.of(),
                EnumNames.of(Role.RESULTS),
                batch.path().toString());
    }
}
