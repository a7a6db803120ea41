package transportbench.job.batch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import transportbench.base.DataFolder;
import transportbench.base.Lists;
import transportbench.base.UserException;
import transportbench.io.AtomicFiles;
import transportbench.io.Json;
import transportbench.job.gpu.GpuSetup;
import transportbench.tensor.device.Device;
import transportbench.tensor.runtime.CudaLibtorch;

/**
 * Submits a batch's jobs to Slurm, which does all the scheduling. The jobs share one name, by which {@code squeue} and
 * {@code scancel} find them.
 */
public record SlurmRunner(Batch batch, Shell shell) {
    /** The subfolder of a batch that holds the scripts and their logs. */
    public static final String FOLDER = "slurm";

    private static final String RESULTS_JOB = "results";
    private static final int WARNING_SECONDS = 90;
    private static final Pattern ARRAY_LIMIT = Pattern.compile("(?:MaxArraySize\\s*=\\s*|max_array_tasks=)(\\d+)");

    /** Runs one of Slurm's commands, and returns what it printed. */
    @FunctionalInterface
    public interface Shell {
        String run(List<String> command);
    }

    public SlurmRunner(Batch batch) {
        this(batch, SlurmRunner::run);
    }

    /**
     * Returns the maximum size of a job array. Throws, with the reason, if Slurm is missing or has arrays turned off.
     */
    public int arrayLimit() {
        shell.run(List.of("sbatch", "--version"));
        int limit = ARRAY_LIMIT
                .matcher(shell.run(List.of("scontrol", "show", "config")))
                .results()
                .mapToInt(match -> Integer.parseInt(match.group(1)))
                .min()
                .orElse(0);
        if (limit == 0) {
            throw new UserException(
                    "This cluster has job arrays turned off (MaxArraySize); run this without --on slurm, in an allocation of your own.");
        }
        return limit;
    }

    /**
     * Returns a line for each of the batch's queued or running jobs: its id, its state, and its node or why it waits.
     */
    public List<String> queued() {
        return shell.run(List.of(
                        "squeue", "--noheader", "--array", userOption(), "--name=" + jobName(), "--format=%i %T %R"))
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
    }

    /** Returns a line for each reason why jobs of the last submission have ended unfinished. */
    public List<String> problems() {
        Optional<SlurmSubmission> submission = SlurmSubmission.read(batch);
        if (submission.isEmpty()) {
            return List.of();
        }
        // Slurm is asked first, so that a job that finishes meanwhile is not taken for a failed one.
        Map<String, SlurmSubmission.State> states = SlurmSubmission.State.parse(shell.run(List.of(
                "squeue",
                "--noheader",
                "--array",
                "--states=all",
                userOption(),
                "--name=" + jobName(),
                "--format=" + SlurmSubmission.State.FORMAT)));
        Set<String> unfinished = Stream.concat(
                        batch.unfinishedJobs().stream().map(BatchJob::name),
                        Stream.of(RESULTS_JOB).filter(job -> Files.notExists(batch.results())))
                .collect(Collectors.toSet());
        return submission.get().problems(unfinished, states);
    }

    /** Cancels the batch's jobs. Their workers write a checkpoint as they exit. */
    public void cancel() {
        shell.run(List.of("scancel", userOption(), "--name=" + jobName()));
    }

    /**
     * Submits the unfinished jobs, and returns their Slurm ids. Each stage waits for the one that it needs, and the
     * results wait for them all.
     */
    public List<String> submit(SlurmRequest request, GpuSetup gpu) {
        int limit = arrayLimit();
        if (!queued().isEmpty()) {
            throw new UserException("Slurm still has jobs of " + batch.path()
                    + "; see them with --status, and wait for them or --cancel them.");
        }
        // Slurm assigns each job its GPU, so the self-test is left to the job.
        Optional<CudaLibtorch> cuda = batch.device().onGpu()
                ? Optional.of(CudaLibtorch.requireAt(gpu.libtorchPath()
                        .orElseThrow(() -> Device.CUDA.unavailable("no libtorch has been chosen or downloaded"))))
                : Optional.empty();
        Path messages = messageFolder(request);
        batch.create();
        Stream.of(batch.results(), SlurmSubmission.file(batch), messages).forEach(AtomicFiles::delete);
        AtomicFiles.createParents(messages.resolve(RESULTS_JOB));
        Map<String, List<BatchJob>> stages = batch.unfinishedJobs().stream()
                .collect(Collectors.groupingBy(BatchJob::stage, LinkedHashMap::new, Collectors.toList()));
        // Each array is kept under its first job.
        Map<BatchJob, String> arrays = new LinkedHashMap<>();
        Map<String, String> names = new LinkedHashMap<>();
        try {
            for (List<BatchJob> stage : stages.values()) {
                for (List<BatchJob> jobs : Lists.partition(stage, limit)) {
                    String id = submitArray(request, cuda, jobs, dependency(jobs.get(0), arrays));
                    arrays.put(jobs.get(0), id);
                    IntStream.range(0, jobs.size())
                            .forEach(index ->
                                    names.put(id + "_" + index, jobs.get(index).name()));
                }
            }
            List<String> ids = new ArrayList<>(arrays.values());
            String results = submitResults(request, ids);
            ids.add(results);
            names.put(results, RESULTS_JOB);
            Json.write(SlurmSubmission.file(batch), new SlurmSubmission(messages, names));
            return ids;
        } catch (UserException e) {
            cancel();
            throw e;
        }
    }

    private static List<String> dependency(BatchJob job, Map<BatchJob, String> arrays) {
        List<BatchJob> earlier = arrays.keySet().stream().filter(job::waitsFor).toList();
        return dependency(
                earlier.stream().anyMatch(BatchJob::simulation) ? "afterok" : "afterany",
                earlier.stream().map(arrays::get).toList());
    }

    private static List<String> dependency(String kind, List<String> ids) {
        return ids.isEmpty() ? List.of() : List.of("--dependency=" + kind + ":" + String.join(":", ids));
    }

    private String submitArray(
            SlurmRequest request, Optional<CudaLibtorch> cuda, List<BatchJob> jobs, List<String> dependency) {
        boolean simulation = jobs.get(0).simulation();
        List<String> options = new ArrayList<>(List.of(
                "--array=0-" + (jobs.size() - 1),
                "--requeue",
                "--signal=B:USR1@" + WARNING_SECONDS,
                "--cpus-per-task="
                        + (simulation
                                ? request.simulationCores()
                                : batch.device().threads()),
                SlurmSubmission.outputOption(messageFolder(request), true)));
        options.addAll(request.options(simulation ? request.simulations() : request.trainings()));
        Optional<CudaLibtorch> libtorch = cuda.filter(found -> !simulation);
        if (libtorch.isPresent()) {
            options.add("--gres=gpu:" + StringUtils.defaultIfEmpty(request.gpus(), "1"));
        }
        options.addAll(dependency);
        ProcessBuilder worker = libtorch.map(found -> BatchProcess.selfTestingWorker(batch, found))
                .orElseGet(() -> BatchProcess.worker(batch));
        return sbatch(
                jobs.get(0).name(),
                SlurmScript.array(
                        folder(), worker, jobs.stream().map(BatchJob::name).toList()),
                options);
    }

    private String submitResults(SlurmRequest request, List<String> earlier) {
        List<String> options = new ArrayList<>(request.options(request.results()));
        options.add(SlurmSubmission.outputOption(messageFolder(request), false));
        options.addAll(dependency("afterany", earlier));
        return sbatch(RESULTS_JOB, SlurmScript.single(folder(), BatchProcess.resultsWriter(batch)), options);
    }

    private String sbatch(String stem, String script, List<String> options) {
        Path file = folder().resolve(stem + ".sh");
        AtomicFiles.createParents(file);
        AtomicFiles.write(file, script);
        List<String> command = new ArrayList<>(List.of(
                "sbatch",
                "--parsable",
                "--job-name=" + jobName(),
                "--chdir=" + folder(),
                "--open-mode=append",
                "--kill-on-invalid-dep=yes",
                "--ntasks=1"));
        command.addAll(options);
        command.add(file.toString());
        // With several clusters, the id is followed by a semicolon and a cluster's name.
        return StringUtils.substringBefore(shell.run(command).strip(), ';');
    }

    private Path folder() {
        return batch.path().resolve(FOLDER);
    }

    /**
     * Returns the folder for what Slurm says before a script opens its log. It lies apart from the batch unless the
     * home folder is read-only, since Slurm may have to say that a node cannot reach the batch.
     */
    private Path messageFolder(SlurmRequest request) {
        Path standard = DataFolder.path().resolve("logs");
        Path parent = request.messages()
                .orElseGet(() -> Files.isWritable(AtomicFiles.nearestExisting(standard)) ? standard : folder())
                .toAbsolutePath();
        if (File.separatorChar == '/' && parent.toString().contains("\\")) {
            throw new UserException("Slurm cannot write in " + parent
                    + ", whose name has a backslash; give --messages another folder.");
        }
        return parent.resolve(jobName());
    }

    private String jobName() {
        return "transportbench-"
                + DigestUtils.sha256Hex(batch.path().toString()).substring(0, 10);
    }

    private static String userOption() {
        return "--user=" + System.getProperty("user.name");
    }

    private static String run(List<String> command) {
        try {
            Process process = new ProcessBuilder(command).start();
            CompletableFuture<String> errors = CompletableFuture.supplyAsync(
                    () -> process.errorReader().lines().collect(Collectors.joining(" ")));
            String printed = process.inputReader().lines().collect(Collectors.joining("\n"));
            if (process.onExit().join().exitValue() != 0) {
                throw new UserException("Slurm refuses: " + errors.join());
            }
            return printed;
        } catch (IOException e) {
            throw new UserException(
                    command.get(0)
                            + " is not on the PATH; run this on the cluster's login node, or leave --on slurm out.",
                    e);
        }
    }
}
