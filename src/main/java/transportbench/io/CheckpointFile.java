package transportbench.io;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.exceptions.HdfException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import transportbench.base.Checkpoint;
import transportbench.base.UserException;

/** The state of a case under way, as an HDF5 file. */
public record CheckpointFile(Path file) implements Checkpoint {
    @Override
    public Optional<Checkpoint.Snapshot> load() {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try {
            return Optional.of(read(file));
        } catch (IOException e) {
            throw new UserException(
                    "%s is damaged; delete it and resume the dataset to start that case again.".formatted(file), e);
        }
    }

    @Override
    public void save(Checkpoint.Snapshot state) {
        Disk.createParents(file);
        Disk.write(file, temporary -> {
            try (WritableHdfFile hdf = HdfFile.write(temporary)) {
                state.named().forEach(hdf::putDataset);
            } catch (HdfException e) {
                throw new IOException(e);
            }
            // jHDF does not notice when a filling disk takes only part of a write.
            read(temporary);
        });
    }

    public void delete() {
        if (Files.exists(file)) {
            Disk.delete(file);
        }
    }

    private static Checkpoint.Snapshot read(Path file) throws IOException {
        try (HdfFile hdf = HdfFile.fromBytes(Files.readAllBytes(file))) {
            return new Checkpoint.Snapshot(hdf.getChildren().keySet().stream()
                    .collect(Collectors.toMap(name -> name, name ->
                            (double[]) hdf.getDatasetByPath(name).getDataFlat())));
        } catch (RuntimeException e) {
            // jHDF meets a cut-off file with many kinds of exception.
            throw new IOException("it does not read back whole", e);
        }
    }
}
