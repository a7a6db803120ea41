package transportbench.io;

import io.jhdf.HdfFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import transportbench.base.Checkpoint;
import transportbench.base.UserException;

/** Stores the solver's state for an unfinished case in an HDF5 file. */
public record SolverCheckpointFile(Path file) implements Checkpoint {
    @Override
    public Optional<Checkpoint.Snapshot> load() {
        return Optional.of(file).filter(Files::exists).map(SolverCheckpointFile::read);
    }

    @Override
    public void save(Checkpoint.Snapshot state) {
        AtomicFiles.createParents(file);
        HdfWriter.write(file, hdf -> state.arrays().forEach(hdf::putDataset), SolverCheckpointFile::read);
    }

    public void delete() {
        AtomicFiles.deleteIfPossible(file);
    }

    private static Checkpoint.Snapshot read(Path file) {
        try (HdfFile hdf = HdfFile.fromBytes(BusyFiles.open(file, () -> Files.readAllBytes(file)))) {
            return new Checkpoint.Snapshot(hdf.getChildren().keySet().stream()
                    .collect(Collectors.toMap(name -> name, name ->
                            (double[]) hdf.getDatasetByPath(name).getDataFlat())));
        } catch (IOException | RuntimeException e) {
            // jHDF throws many kinds of exception for a truncated file.
            throw new UserException(
                    "%s is damaged; delete it and resume the dataset to start that case again.".formatted(file), e);
        }
    }
}
