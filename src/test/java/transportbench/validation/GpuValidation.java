package transportbench.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import transportbench.Fixtures;
import transportbench.base.ProgressMonitor;
import transportbench.dataset.Dataset;
import transportbench.evaluation.Evaluation;
import transportbench.job.Job;
import transportbench.job.JobState;
import transportbench.job.WorkerProcess;
import transportbench.job.gpu.GpuSetup;
import transportbench.model.Architecture;
import transportbench.model.Preset;
import transportbench.model.zoo.Models;
import transportbench.run.EpochRecord;
import transportbench.run.Run;
import transportbench.run.RunDevice;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;
import transportbench.task.builtin.Tasks;
import transportbench.tensor.device.Device;
import transportbench.tensor.device.Hardware;
import transportbench.tensor.device.Precision;
import transportbench.tensor.runtime.GpuMemoryReservation;

/**
 * Tests real workers on a real GPU, on Linux. It is not part of {@code mvn verify}; run it with
 * {@code mvn test -Dtest=GpuValidation -Dlibtorch=FOLDER}.
 */
class GpuValidation {
    private static final String REPLAYED = "steps replayed from a CUDA graph";

    /** Nine cases in batches of two take five steps an epoch, the last with one case. */
    private static final TrainingOptions TWENTY_STEPS = TrainingOptions.NONE
            .with(TrainingOption.SHOTS, 9)
            .with(TrainingOption.BATCH, 2)
            .with(TrainingOption.EPOCHS, 4)
            .with(TrainingOption.VALIDATION, 0.06)
            .with(TrainingOption.THREADS, 2);

    @TempDir
    static Path temp;

    private static GpuSetup gpu;

    @BeforeAll
    static void passTheSelfTest() {
        gpu = new GpuSetup(temp);
        gpu.use(GpuFixture.libtorch().orElseThrow().folder(), ProgressMonitor.NONE);
        assertThat(gpu.ready()).isTrue();
    }

    private static TwinSetup plan(String task, String model, TrainingOptions options, Device device)
            throws IOException {
        return TwinSetup.plan(
                temp, Dataset.open(Fixtures.SAMPLES.resolve(task)), model, options.with(TrainingOption.DEVICE, device));
    }

    private static WorkerProcess start(TwinSetup setup) {
        Job job = new Job(setup.run().folder());
        job.enqueue();
        return WorkerProcess.start(job, false, gpu);
    }

    private static Run finish(TwinSetup setup) {
        assertThat(start(setup).failure()).isEmpty();
        return Run.open(setup.run().folder());
    }

    private static EpochRecord last(Run run) {
        List<EpochRecord> history = run.history();
        return history.get(history.size() - 1);
    }

    /**
     * Trains on the GPU and on the CPU, and returns the larger relative difference between their final training and
     * validation losses.
     */
    private static double differenceFromTheCpu(String task, String model, TrainingOptions options) throws IOException {
        Run card = finish(plan(task, model, options, Device.CUDA));
        EpochRecord cpu =
                last(finish(plan(task, model, options.with(TrainingOption.PRECISION, Precision.FLOAT32), Device.CPU)));
        double difference = Math.max(
                Math.abs(last(card).trainLoss() / cpu.trainLoss() - 1),
                Math.abs(last(card).validationLoss() / cpu.validationLoss() - 1));
        System.out.printf("%-11s %-8s %s: %.1e%n", task, model, card.manifest().compute(), difference);
        assertThat(card.manifest().outcome().launching()).isEqualTo(REPLAYED);
        return difference;
    }

    private static List<Double> inParallel(List<Callable<Double>> work)
            throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(Math.max(1, Hardware.cores() * 3 / 4));
        try {
            List<Double> results = new ArrayList<>();
            for (Future<Double> result : threads.invokeAll(work)) {
                results.add(result.get());
            }
            return results;
        } finally {
            threads.shutdown();
        }
    }

    private static Stream<String> networks() {
        return Models.ALL.stream().filter(Architecture.class::isInstance).map(model -> model.name());
    }

    @Test
    void everyModelAgreesWithTheCpuOnEveryTask() throws InterruptedException, ExecutionException {
        List<Callable<Double>> work = new ArrayList<>();
        Tasks.IN_PAPER.forEach(task ->
                networks().forEach(model -> work.add(() -> differenceFromTheCpu(task.name(), model, TWENTY_STEPS))));
        work.add(() -> differenceFromTheCpu(
                "cylinder",
                "fno",
                TWENTY_STEPS.with(TrainingOption.PHYSICS_WEIGHT, 0.01).with(TrainingOption.CHUNK, 1)));
        assertThat(inParallel(work))
                .allSatisfy(difference -> assertThat(difference).isLessThan(0.02));
    }

    @Test
    void bfloat16StaysNearTheCpusFloat32() throws InterruptedException, ExecutionException {
        TrainingOptions bfloat16 = TWENTY_STEPS.with(TrainingOption.PRECISION, Precision.BFLOAT16);
        List<Callable<Double>> work = new ArrayList<>();
        networks().forEach(model -> work.add(() -> differenceFromTheCpu("cavity", model, bfloat16)));
        assertThat(inParallel(work))
                .allSatisfy(difference -> assertThat(difference).isLessThan(0.1));
    }

    @Test
    void thePapersModelsLearnTheCavityInThePapersEpochs() throws InterruptedException, ExecutionException {
        List<Callable<Double>> work = new ArrayList<>();
        TwinSetup.networks()
                .forEach(model -> work.add(() -> {
                    Run run = finish(plan(
                            "cavity",
                            model,
                            TrainingOptions.NONE.with(TrainingOption.PRESET, Preset.PAPER),
                            Device.CUDA));
                    assertThat(run.history()).hasSize(2500);
                    double error =
                            Evaluation.of(run, run.dataset()).test().overall().relativeL2();
                    System.out.printf(
                            "%-8s %s: relative L2 %.5f%n", model, run.manifest().outcome(), error);
                    return error;
                }));
        // The mean of the training cases scores 0.21.
        assertThat(inParallel(work)).allSatisfy(error -> assertThat(error).isLessThan(0.1));
    }

    @Test
    void streamedCasesGiveTheLossesOfResidentOnes() throws IOException {
        TwinSetup setup = plan("cylinder", "pt", TWENTY_STEPS, Device.CUDA);
        try (PeerProcess resident = PeerProcess.workbench(setup, "resident", GpuFixture.libtorch());
                PeerProcess streaming = PeerProcess.workbench(setup, "streaming", GpuFixture.libtorch())) {
            assertThat(streaming.greeting()).isEqualTo(REPLAYED);
            String[] expected = resident.ask("curve 4").split(" ");
            String[] found = streaming.ask("curve 4").split(" ");
            for (int k = 0; k < expected.length; k++) {
                assertThat(Double.valueOf(found[k])).isCloseTo(Double.valueOf(expected[k]), withinPercentage(0.5));
            }
        }
    }

    @Test
    void aStepThatReadsAValueOnTheHostRunsWithoutACudaGraph() throws IOException {
        TwinSetup setup = plan("cavity", "unet", TWENTY_STEPS, Device.CUDA);
        Job job = new Job(setup.run().folder());
        job.pause();
        assertThat(WorkerProcess.start(job, false, gpu).failure()).isEmpty();
        Fixtures.replace(
                job.folder().resolve("program.txt"),
                "\n  t0 = ",
                "\n  conditions = torch.add(conditions, 0. * float(torch.sum(conditions)))\n  t0 = ");
        Run plain = finish(setup);
        System.out.println(plain.manifest().outcome());
        assertThat(plain.manifest().outcome().launching()).startsWith("plain steps, because a step cannot be captured");
        assertThat(last(plain).trainLoss())
                .isCloseTo(
                        last(finish(plan("cavity", "unet", TWENTY_STEPS, Device.CUDA)))
                                .trainLoss(),
                        withinPercentage(1));
    }

    @Test
    void aTrainingSurvivesAPauseAKillAndAMoveToTheCpuInFlatMemory() throws IOException {
        TrainingOptions options =
                TrainingOptions.NONE.with(TrainingOption.EPOCHS, 2000).with(TrainingOption.VALIDATION, 0.1);
        TwinSetup interrupted = plan("cavity", "fno", options, Device.CUDA);
        Job job = new Job(interrupted.run().folder());

        WorkerProcess worker = start(interrupted);
        awaitEpoch(job, 100);
        double card = GpuFixture.memoryBytes(worker.handle());
        long host = Fixtures.memoryBytes(worker.handle(), "VmRSS");
        awaitEpoch(job, 1000);
        double cardGrowth = GpuFixture.memoryBytes(worker.handle()) - card;
        long hostGrowth = Fixtures.memoryBytes(worker.handle(), "VmRSS") - host;
        System.out.printf(
                "Over 900 epochs: card %.0f MB %+.0f, host %.0f MB %+.0f%n",
                card / 1e6, cardGrowth / 1e6, host / 1e6, hostGrowth / 1e6);
        pause(job, worker);

        worker = start(interrupted);
        awaitEpoch(job, 1400);
        worker.handle().destroyForcibly();
        assertThat(worker.failure()).isPresent();

        moveTo(job, Device.CPU);
        int epochs = Run.open(job.folder()).manifest().outcome().epochs();
        worker = start(interrupted);
        awaitEpoch(job, epochs + 2);
        pause(job, worker);
        moveTo(job, Device.CUDA);

        Run resumed = finish(interrupted);
        Run uninterrupted = finish(plan("cavity", "fno", options, Device.CUDA));
        System.out.printf("Resumed: %s%nUnbroken: %s%n", last(resumed), last(uninterrupted));
        assertThat(resumed.history()).hasSize(2000);
        assertThat(last(resumed).trainLoss()).isCloseTo(last(uninterrupted).trainLoss(), withinPercentage(30));
        assertThat(cardGrowth).isZero();
        assertThat(hostGrowth).isLessThan(100_000_000);
    }

    @Test
    void runningOutOfMemoryNamesAChunkThatFits() throws IOException {
        TrainingOptions options = TrainingOptions.NONE
                .with(TrainingOption.PRESET, Preset.PAPER)
                .with(TrainingOption.EPOCHS, 2)
                .with(TrainingOption.BATCH, 64)
                .with(TrainingOption.CHUNK, 64);
        TwinSetup setup = plan("cavity", "pt", options, Device.CUDA);
        try (GpuMemoryReservation taken = new GpuMemoryReservation(4L << 30)) {
            Optional<String> failure = start(setup).failure();
            System.out.println(failure);
            assertThat(failure.orElseThrow()).contains("ran out of cuda memory with 64 cases", "it fits with");
            String chunk = failure.get().replaceFirst(".*--chunk (\\d+).*", "$1");
            new RunDevice(setup.run()).moveTo(TrainingOptions.NONE.with(TrainingOption.CHUNK, chunk), gpu::choose);
            assertThat(finish(setup).history()).hasSize(2);
        }
    }

    private static void awaitEpoch(Job job, int epoch) {
        Fixtures.await("epoch " + epoch, () -> job.status().done() >= epoch);
    }

    private static void pause(Job job, WorkerProcess worker) {
        job.pause();
        assertThat(worker.failure()).isEmpty();
        assertThat(job.status().state()).isEqualTo(JobState.PAUSED);
    }

    private static void moveTo(Job job, Device device) {
        new RunDevice(Run.open(job.folder()))
                .moveTo(TrainingOptions.NONE.with(TrainingOption.DEVICE, device), gpu::choose);
    }
}
