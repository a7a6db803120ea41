package transportbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import transportbench.Fixtures;
import transportbench.base.ProgressMonitor;
import transportbench.dataset.Dataset;
import transportbench.io.AtomicFiles;
import transportbench.io.WindowsLikeFileSystem;
import transportbench.train.Trainer;

/** Tests runs that meet Windows' paths, or its rule for open files. */
class WindowsRunTest {
    @TempDir
    Path temp;

    @Test
    void aRunFindsItsSampleDatasetInAnotherSystemsInstallation() {
        for (String stored : List.of(
                "C:\\Users\\Zoë\\TransportBench\\app\\sample-data\\cavity",
                "/opt/transportbench/lib/app/sample-data/cavity")) {
            assertThat(new DatasetReference(List.of("../gone", "not\0a path", stored), "").candidates(temp))
                    .contains(AtomicFiles.canonical(Fixtures.SAMPLES.resolve("cavity")));
        }
        assertThat(new DatasetReference(List.of("D:\\data\\cavity"), "").candidates(temp))
                .isEmpty();
    }

    @Test
    void aTrainingSavesItsCheckpointWhileASpreadsheetHasItsHistoryOpen() throws IOException {
        WindowsLikeFileSystem windows = new WindowsLikeFileSystem();
        Dataset dataset = Fixtures.dataset(temp.resolve("data"), 5);
        Path folder = windows.wrap(Fixtures.plan(dataset, "deeponet", Fixtures.small(3), temp.resolve("run"))
                .folder());
        Path history = Files.writeString(folder.resolve("history.csv"), "");
        AtomicBoolean started = new AtomicBoolean();
        try (InputStream spreadsheet = Files.newInputStream(history)) {
            assertThat(Trainer.run(
                            Run.open(folder),
                            ProgressMonitor.of((done, total, detail) -> started.set(done >= 1), started::get)))
                    .isFalse();
        }
        assertThat(windows.refusals()).isPositive();
        assertThat(Trainer.run(Run.open(folder), ProgressMonitor.NONE)).isTrue();
        assertThat(Run.open(folder).history()).hasSize(3);
    }
}
