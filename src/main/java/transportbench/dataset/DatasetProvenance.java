package transportbench.dataset;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import transportbench.base.UserException;
import transportbench.field.Grid;
import transportbench.io.AtomicFiles;
import transportbench.io.PortablePaths;
import transportbench.task.SimulatedTask;
import transportbench.task.SolverFactory;
import transportbench.task.SolverOptions;
import transportbench.task.Task;

/** Records how a dataset was made. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = DatasetProvenance.Simulated.class, name = "simulation"),
    @JsonSubTypes.Type(value = DatasetProvenance.Predicted.class, name = "prediction"),
    @JsonSubTypes.Type(value = DatasetProvenance.Imported.class, name = "import")
})
public sealed interface DatasetProvenance {
    String describe(Task task);

    /**
     * Data from the task's solver. With the planned cases, this is all that a worker needs to make or finish it.
     *
     * @param solverRevision the {@link SolverFactory#revision} that made the cases
     */
    record Simulated(
            SolverOptions options,
            int threads,

            @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_DEFAULT)
            int solverRevision)
            implements DatasetProvenance {
        /** Describes data from a task's present solver. */
        public static Simulated by(SimulatedTask task, SolverOptions options, int threads) {
            return new Simulated(options, threads, task.solver().revision());
        }

        @Override
        public String describe(Task task) {
            return "simulated at " + options.describe(task);
        }
    }

    /** Data that a trained model predicted. It is not reference data. */
    record Predicted(String model, String run) implements DatasetProvenance {
        @Override
        public String describe(Task task) {
            return "predicted by " + model + " (run " + run + ")";
        }
    }

    /**
     * Data from a user's files. This record is all that a worker needs to read them.
     *
     * @param velocities the velocity grid of the distribution function, if the files hold one
     * @param notes the assumptions that the import made
     * @param leftOut the indices of the source cases that the dataset omits, counted across all the files
     * @param duplicates groups of the dataset's cases that hold the same flow
     */
    record Imported(
            List<File> files,
            ImportMapping mapping,

            @JsonSetter(nulls = Nulls.SET) @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Grid velocities,

            List<String> notes,

            @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
            List<Integer> leftOut,

            @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
            List<List<Integer>> duplicates)
            implements DatasetProvenance {
        /** Converts a case's index in the dataset to its index in the source files. */
        public int sourceCase(int index) {
            return sourceCase(index, leftOut);
        }

        public static int sourceCase(int index, List<Integer> leftOut) {
            return leftOut.stream()
                    .sorted()
                    .reduce(index, (number, skipped) -> skipped <= number ? number + 1 : number);
        }

        @Override
        public String describe(Task task) {
            return "imported from " + files.get(0).path()
                    + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : "");
        }
    }

    /**
     * A source file as it was when the import was planned.
     *
     * @param cases the number of cases in the file. A file with none supplies arrays that the other files share.
     * @param sha256 the file's checksum; empty in format version 1
     */
    record File(
            String path,
            long bytes,
            int cases,

            @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
            String sha256) {
        public static File of(Path file, int cases) {
            return new File(
                    file.toAbsolutePath().normalize().toString(),
                    file.toFile().length(),
                    cases,
                    AtomicFiles.sha256(file));
        }

        /** Returns the file's path, or throws if the file is missing or has changed since the import. */
        public Path requireUnchanged() {
            return PortablePaths.absolute(path)
                    .filter(file -> Files.isRegularFile(file)
                            && file.toFile().length() == bytes
                            && (sha256.isEmpty() || sha256.equals(AtomicFiles.sha256(file))))
                    .orElseThrow(() -> new UserException(
                            "%s has gone or changed since it was imported; put it back, or import it again."
                                    .formatted(path)));
        }
    }
}
