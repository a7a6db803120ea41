package transportbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.geom.Point2D;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import transportbench.base.ProgressMonitor;
import transportbench.dataset.Dataset;
import transportbench.dataset.DatasetProvenance;
import transportbench.field.Bounds;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.Quantity;
import transportbench.field.Unsteadiness;
import transportbench.field.VelocityDistribution;
import transportbench.importer.ImportFixtures;
import transportbench.io.AtomicFiles;
import transportbench.io.FolderKind;
import transportbench.model.zoo.Models;
import transportbench.run.ExternalModelSource;
import transportbench.run.Run;
import transportbench.run.RunExporter;
import transportbench.run.TrainingPlan;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;
import transportbench.task.SimulatedTask;
import transportbench.task.SolverOptions;
import transportbench.task.builtin.Tasks;
import transportbench.train.ExternalRunImporter;
import transportbench.train.Trainer;
import transportbench.workspace.SampleData;

/** Small made-up datasets in the cavity's layout, on grids that are not square, so that a transpose shows. */
public final class Fixtures {
    public static final SimulatedTask TASK = Tasks.named("cavity");
    public static final Grid GRID = new Grid(9, 14, new Bounds(0, 1, 0, 1));
    public static final Path SAMPLES = Path.of("sample-data").toAbsolutePath();

    private Fixtures() {}

    public static List<Run> sampleRuns(String dataset) {
        return SampleData.contents(SAMPLES).stream()
                .filter(FolderKind.RUN::matches)
                .map(Run::open)
                .filter(run -> run.requireDatasetFolder().endsWith(dataset))
                .toList();
    }

    public static Conditions knudsen(double value) {
        return new Conditions(Map.of("kn", value));
    }

    /** Smooth fields that differ by channel and by Kn, around a solid block that holds {@code solidValue}. */
    public static FlowCase flow(Grid grid, Conditions conditions, float solidValue) {
        boolean[] fluid = Domain.allFluid(grid).fluid();
        Arrays.fill(fluid, grid.cell(4, 5), grid.cell(4, 8), false);
        double rarefaction = Math.log(conditions.get("kn"));
        Map<String, float[]> fields = new LinkedHashMap<>();
        for (Quantity quantity : TASK.fields().learned()) {
            int channel = fields.size();
            float[] values = new float[grid.cells()];
            for (int cell = 0; cell < values.length; cell++) {
                double phase = 3 * grid.x(cell % grid.columns())
                        + channel * grid.y(cell / grid.columns()) / 3
                        + 0.3 * rarefaction;
                values[cell] = fluid[cell] ? (float) (1 + channel + 0.1 * Math.sin(phase)) : solidValue;
            }
            fields.put(quantity.name(), values);
        }
        return new FlowCase(conditions, new Domain(grid, fluid), fields, null);
    }

    public static Dataset dataset(Path folder, int size) {
        return dataset(folder, GRID, size);
    }

    public static Dataset dataset(Path folder, Grid grid, int size) {
        List<Conditions> cases =
                IntStream.rangeClosed(1, size).mapToObj(k -> knudsen(k / 20.0)).toList();
        return Dataset.create(
                folder, TASK, grid, new DatasetProvenance.Simulated(SolverOptions.DEFAULT, 1, 0), cases, dataset -> {
                    for (int index = 0; index < size; index++) {
                        dataset.write(index, flow(grid, cases.get(index), 0));
                    }
                });
    }

    /** Five made-up cases on the double cone's grid, of which the second is marked as averaged. */
    public static Dataset cones(Path folder) {
        SimulatedTask task = Tasks.named("double-cone");
        Domain domain = task.domain(task.grid(), task.cases().table().get(0));
        List<Conditions> cases = task.cases().table().subList(0, 5);
        return Dataset.create(
                folder,
                task,
                task.grid(),
                new DatasetProvenance.Simulated(SolverOptions.DEFAULT, 1, 0),
                cases,
                dataset -> {
                    for (int index = 0; index < cases.size(); index++) {
                        double mach = cases.get(index).get("ma");
                        float[] values = Field.of(domain, cell -> mach + Math.sin(cell / 300.0))
                                .values();
                        Map<String, float[]> fields =
                                dataset.fieldNames().stream().collect(Collectors.toMap(name -> name, name -> values));
                        Unsteadiness unsteadiness = index == 1 ? new Unsteadiness.Averaged(0.002, 0.1) : null;
                        dataset.write(
                                index, new FlowCase(cases.get(index), domain, fields, null, null, null, unsteadiness));
                    }
                });
    }

    /** A network that takes milliseconds a step. */
    public static TrainingOptions small(int epochs) {
        return TrainingOptions.NONE
                .with(TrainingOption.BUDGET, "30k")
                .with(TrainingOption.EPOCHS, epochs)
                .with(TrainingOption.THREADS, 1);
    }

    public static Run plan(Dataset dataset, String model, TrainingOptions options, Path folder) {
        return TrainingPlan.of(dataset, Models.named(model), options).create(folder, false);
    }

    /** Trains in this process. */
    public static Run train(Dataset dataset, String model, TrainingOptions options, Path folder) {
        Trainer.run(plan(dataset, model, options, folder), ProgressMonitor.NONE);
        return Run.open(folder);
    }

    /**
     * Integrates a cavity's h and b as the methods define its moments, to within a share of each field's largest
     * magnitude.
     */
    public static void assertIntegratesToItsFields(FlowCase flow, double share) {
        List<String> names =
                TASK.fields().learned().stream().map(Quantity::name).toList();
        List<double[]> sums = flow.domain()
                .fluidCells()
                .parallel()
                .mapToObj(cell -> integrals(flow.distributions().at(cell).orElseThrow()))
                .toList();
        for (String name : names) {
            double scale = flow.field(name).fluidValues().map(Math::abs).max().orElseThrow();
            Field integral = Field.of(flow.domain(), cell -> sums.get(cell)[names.indexOf(name)]);
            assertThat(integral.minus(flow.field(name))
                                    .fluidValues()
                                    .map(Math::abs)
                                    .max()
                                    .orElseThrow()
                            / scale)
                    .as(name)
                    .isLessThan(share);
        }
    }

    private static double[] integrals(VelocityDistribution f) {
        Grid nodes = f.velocities();
        double weight = nodes.cellWidth() * nodes.cellHeight();
        double[] sums = new double[10];
        for (int node = 0; node < nodes.cells(); node++) {
            Point2D v = nodes.position(node);
            sums[0] += weight * f.h(node);
            sums[1] += weight * v.getX() * f.h(node);
            sums[2] += weight * v.getY() * f.h(node);
            sums[3] += weight * (v.distanceSq(0, 0) * f.h(node) + f.b(node)) / 2;
        }
        for (int node = 0; node < nodes.cells(); node++) {
            double cx = nodes.position(node).getX() - sums[1] / sums[0];
            double cy = nodes.position(node).getY() - sums[2] / sums[0];
            double energy = ((cx * cx + cy * cy) * f.h(node) + f.b(node)) / 2;
            sums[4] += weight * cx * cx * f.h(node);
            sums[5] += weight * cx * cy * f.h(node);
            sums[7] += weight * cy * cy * f.h(node);
            sums[8] += weight * cx * energy;
            sums[9] += weight * cy * energy;
        }
        sums[6] = sums[5];
        return sums;
    }

    /** A run's network as an outside model, as if someone else had imported it. Nobody here has trusted its file. */
    public static Path mailedRun(Run ours, Path folder) {
        Path program = folder.resolveSibling("mailed.pt");
        AtomicFiles.write(program, RunExporter.torchScript(ours));
        Dataset dataset = ours.dataset();
        ExternalRunImporter.run(
                ExternalModelSource.of(program, dataset).create(folder, dataset, TrainingOptions.NONE),
                ProgressMonitor.NONE);
        makeUnique(folder.resolve("model.pt"));
        return folder;
    }

    /** Gives a zip file another digest, with an empty entry. */
    public static void makeUnique(Path zip) {
        try (ZipFile old = new ZipFile(zip.toFile())) {
            Map<String, byte[]> entries = new LinkedHashMap<>();
            for (ZipEntry entry : Collections.list(old.entries())) {
                entries.put(entry.getName(), old.getInputStream(entry).readAllBytes());
            }
            entries.put(entries.keySet().iterator().next().split("/")[0] + "/extra/" + UUID.randomUUID(), new byte[0]);
            AtomicFiles.write(zip, ImportFixtures.zip(entries));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] weights(Path run) {
        return AtomicFiles.read(run.resolve("weights.safetensors"));
    }

    public static void replace(Path file, String text, String with) {
        String before = new String(AtomicFiles.read(file), StandardCharsets.UTF_8);
        assertThat(before).contains(text);
        AtomicFiles.write(file, before.replace(text, with));
    }

    public static void truncate(Path file) {
        byte[] whole = AtomicFiles.read(file);
        AtomicFiles.write(file, Arrays.copyOf(whole, whole.length / 2));
    }

    /** A figure from Linux's status file of a process. */
    public static long memoryBytes(ProcessHandle process, String figure) {
        String status =
                new String(AtomicFiles.read(Path.of("/proc/" + process.pid() + "/status")), StandardCharsets.UTF_8);
        return 1024 * Long.parseLong(status.replaceFirst("(?s).*" + figure + ":\\s*(\\d+).*", "$1"));
    }

    /** Waits for something that another process or thread brings about. */
    public static void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(90);
        for (long pause = 20_000_000; !condition.getAsBoolean(); pause = Math.min(250_000_000, pause + 5_000_000)) {
            assertThat(System.nanoTime() - deadline).as("waiting for " + what).isNegative();
            LockSupport.parkNanos(pause);
        }
    }
}
