package transportbench.dataset;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import transportbench.base.UserException;
import transportbench.field.Conditions;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.Parameter;
import transportbench.field.Quantity;
import transportbench.field.SamplePoint;
import transportbench.io.AtomicFiles;
import transportbench.io.FolderKind;
import transportbench.io.GridCodec;
import transportbench.io.Json;
import transportbench.io.OutputPaths;
import transportbench.io.SolverCheckpointFile;
import transportbench.task.ImportedSchema;
import transportbench.task.SimulatedTask;
import transportbench.task.Split;
import transportbench.task.Task;
import transportbench.task.builtin.Tasks;

/** A dataset folder: a manifest of planned cases, and a file for each one that is done. Cases load on demand. */
public record Dataset(Path folder, Manifest manifest) {
    /**
     * The newest format version. Version 2 is for imported data, which may omit some cases of its source files. Version
     * 3 is for a grid whose points are in a file of their own, for resampled data, for input fields and for a cone with another gas or other rows. Any other dataset is written as version 1.
     */
    public static final int FORMAT_VERSION = 3;

    /** The format version to give imported data. A manifest raises it by itself if its grid needs that. */
    public static final int IMPORTED_VERSION = 2;

    private static final String CASES = "cases";

    /**
     * The contents of {@code dataset.json}.
     *
     * @param schema the schema of imported data or of predictions for it, and otherwise null
     */
    public record Manifest(
            int formatVersion,
            String task,
            List<Quantity> fields,
            Grid grid,
            DatasetProvenance origin,
            List<Conditions> cases,

            @JsonSetter(nulls = Nulls.SET) @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            ImportedSchema schema) {
        public Manifest {
            formatVersion = Math.max(
                    formatVersion, Math.max(GridCodec.formatVersion(grid), ImportedSchema.formatVersion(schema)));
            if (origin instanceof DatasetProvenance.Simulated simulated
                    && simulated.options().cone() != null) {
                formatVersion = Math.max(formatVersion, 3);
            }
        }
    }

    public static Dataset open(Path folder) {
        Path file = FolderKind.DATASET.require(folder);
        Dataset dataset = new Dataset(folder, Json.readVersioned(file, Manifest.class, FORMAT_VERSION));
        Set<String> names =
                dataset.task().parameters().stream().map(Parameter::name).collect(Collectors.toSet());
        if (dataset.size() == 0
                || !dataset.cases().stream()
                        .allMatch(conditions -> conditions.values().keySet().equals(names))) {
            throw AtomicFiles.damaged(file, "its cases do not have the task's parameters");
        }
        if (!dataset.fieldNames()
                .containsAll(dataset.task().fields().learned().stream()
                        .map(Quantity::name)
                        .toList())) {
            throw AtomicFiles.damaged(file, "it does not list the task's fields");
        }
        return dataset;
    }

    /** Creates a dataset of planned cases, whole or not at all; {@code filler} may write cases into it. */
    public static Dataset create(
            Path folder,
            Task task,
            Grid grid,
            DatasetProvenance origin,
            List<Conditions> cases,
            Consumer<Dataset> filler) {
        List<Quantity> fields = Stream.concat(
                        task.fields().learned().stream(),
                        origin instanceof DatasetProvenance.Simulated
                                ? task.fields().extras().stream()
                                : Stream.empty())
                .toList();
        return create(
                folder,
                new Manifest(
                        1,
                        task.name(),
                        fields,
                        grid,
                        origin,
                        cases,
                        task.imported().orElse(null)),
                filler);
    }

    public static Dataset create(Path folder, Manifest manifest, Consumer<Dataset> filler) {
        OutputPaths.createFolder(folder, temporary -> {
            filler.accept(new Dataset(temporary, manifest));
            Json.write(FolderKind.DATASET.manifest(temporary), manifest);
        });
        return new Dataset(folder, manifest);
    }

    /** Returns whether the dataset was planned for another revision of its solver, whose flows differ from this one's. */
    public boolean fromAnotherSolver() {
        return origin() instanceof DatasetProvenance.Simulated simulated
                && task() instanceof SimulatedTask task
                && simulated.solverRevision() != task.solver().revision();
    }

    /** Throws unless cases that are solved now would match the dataset's. */
    public void requirePresentSolver() {
        if (fromAnotherSolver()) {
            throw new UserException(
                    folder
                            + " comes from another release's solver, so new cases would not match it; simulate it again in a new folder.");
        }
    }

    /** Records another origin in the dataset's manifest. */
    public void replaceOrigin(DatasetProvenance origin) {
        Json.write(
                FolderKind.DATASET.manifest(folder),
                new Manifest(
                        manifest.formatVersion(),
                        manifest.task(),
                        manifest.fields(),
                        grid(),
                        origin,
                        cases(),
                        manifest.schema()));
    }

    public Task task() {
        Task task = Tasks.of(manifest.task(), manifest.schema(), grid(), cases());
        return task instanceof SimulatedTask simulated && origin() instanceof DatasetProvenance.Simulated provenance
                ? simulated.with(provenance.options())
                : task;
    }

    /** Returns the groups of cases that hold the same flow, and so must stay on one side of any split. */
    public List<List<Integer>> duplicates() {
        return origin() instanceof DatasetProvenance.Imported imported ? imported.duplicates() : List.of();
    }

    /** Returns the split that a run gets unless its settings ask for another. */
    public Split standardSplit() {
        return Split.keepingTogether(cases(), duplicates(), subset -> Split.standard(task(), subset));
    }

    public Grid grid() {
        return manifest.grid();
    }

    public DatasetProvenance origin() {
        return manifest.origin();
    }

    public boolean imported() {
        return origin() instanceof DatasetProvenance.Imported;
    }

    /** Returns the points at which the solver sampled the molecular velocities. */
    public List<SamplePoint> sampledAt() {
        return origin() instanceof DatasetProvenance.Simulated simulated
                ? simulated.options().sampledAt()
                : List.of();
    }

    /** Returns all the planned cases, whether or not they are finished. */
    public List<Conditions> cases() {
        return manifest.cases();
    }

    public int size() {
        return cases().size();
    }

    public boolean hasCase(int index) {
        return Files.exists(file(index));
    }

    /** Returns the indices of the cases whose files exist. */
    public List<Integer> finishedCases() {
        return IntStream.range(0, size()).filter(this::hasCase).boxed().toList();
    }

    public void requireComplete() {
        int done = finishedCases().size();
        if (done < size()) {
            throw new UserException("%s has %d of its %d cases; let its %s finish, or resume it."
                    .formatted(folder, done, size(), imported() ? "import" : "simulation"));
        }
    }

    public FlowCase read(int index) {
        if (index < 0 || index >= size()) {
            throw new UserException(
                    "There is no case %d in %s; its cases run from 0 to %d.".formatted(index, folder, size() - 1));
        }
        if (!hasCase(index)) {
            throw new UserException("Case %d of %s is not %s yet; let its %s finish, or resume it."
                    .formatted(
                            index,
                            folder,
                            imported() ? "imported" : "simulated",
                            imported() ? "import" : "simulation"));
        }
        FlowCase flow = CaseFile.read(file(index), cases().get(index), grid(), fieldNames());
        ImportedSchema schema = manifest.schema();
        // Predictions have the schema of their dataset, but do not store its inputs.
        return schema == null || !imported() ? flow : flow.withInputs(schema.inputs());
    }

    /** Returns the names of the stored fields. */
    public List<String> fieldNames() {
        return manifest.fields().stream().map(Quantity::name).toList();
    }

    public void write(int index, FlowCase flow) {
        AtomicFiles.createParents(file(index));
        CaseFile.write(file(index), flow);
        checkpoint(index).delete();
    }

    /** Deletes the case files, and leaves any other file in place. */
    public void deleteCases() {
        finishedCases().forEach(index -> AtomicFiles.delete(file(index)));
        AtomicFiles.deleteIfEmpty(folder.resolve(CASES));
        SourceStore.of(this).ifPresent(SourceStore::delete);
    }

    /** Returns the file in which the solver saves its state until the case is written. */
    public SolverCheckpointFile checkpoint(int index) {
        return new SolverCheckpointFile(
                file(index).resolveSibling(String.format(Locale.ROOT, "%04d.checkpoint", index)));
    }

    /**
     * Returns a SHA-256 of the data that training uses: every case's parameters, mask, learned fields and inputs. It does not
     * depend on how they are stored.
     */
    public String fingerprint() {
        requireComplete();
        Task task = task();
        MessageDigest digest = DigestUtils.getSha256Digest();
        for (int index = 0; index < size(); index++) {
            FlowCase flow = read(index);
            int cells = grid().cells();
            ByteBuffer bytes =
                    ByteBuffer.allocate(Double.BYTES * task.parameters().size()
                            + cells * (1 + Float.BYTES * task.fields().learned().size()));
            task.parameters()
                    .forEach(parameter -> bytes.putDouble(flow.conditions().get(parameter.name())));
            for (boolean fluid : flow.domain().fluid()) {
                bytes.put((byte) (fluid ? 1 : 0));
            }
            for (Quantity field : task.fields().learned()) {
                flow.field(field.name()).fluidValues().forEach(value -> bytes.putFloat((float) value));
            }
            digest.update(bytes.flip());
            for (float[] input : flow.domain().inputs().values()) {
                ByteBuffer values = ByteBuffer.allocate(Float.BYTES * cells);
                values.asFloatBuffer().put(input);
                digest.update(values);
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Returns a SHA-256 of the grid and its length unit, which {@link #fingerprint} leaves out. */
    public String coordinatesFingerprint() {
        return coordinatesFingerprint(task(), grid());
    }

    public static String coordinatesFingerprint(Task task, Grid grid) {
        return DigestUtils.sha256Hex(Json.text(List.of(grid, task.lengthUnit())));
    }

    /** Returns the manifest file and the files of the finished cases. */
    public List<Path> files() {
        return Stream.concat(
                        Stream.of(FolderKind.DATASET.manifest(folder)),
                        finishedCases().stream().map(this::file))
                .toList();
    }

    public Path file(int index) {
        return folder.resolve(CASES).resolve(String.format(Locale.ROOT, "%04d.h5", index));
    }
}
