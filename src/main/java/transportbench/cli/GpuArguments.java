package transportbench.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import transportbench.base.ProgressMonitor;
import transportbench.base.UserException;
import transportbench.job.gpu.CudaRequirements;
import transportbench.job.gpu.GpuSetup;
import transportbench.job.gpu.LibtorchDownload;

/** The options of {@code doctor} that set up a GPU. */
final class GpuArguments {
    @Option(
            names = "--libtorch",
            paramLabel = "DIR",
            description =
                    "Test and use this CUDA libtorch, or the PyTorch of this Python environment. On a login node, the jobs test it.")
    private @Nullable Path libtorchFolder;

    @Option(
            names = "--download",
            paramLabel = "URL",
            arity = "0..1",
            description = "Ask PyTorch's server, or this one, for the size of a CUDA libtorch.")
    private @Nullable String downloadUrl;

    @Option(names = "--yes", description = "With --download: fetch, test and use it.")
    private boolean confirmed;

    @Option(names = "--forget", description = "Go back to the CPU alone, and delete a downloaded libtorch.")
    private boolean forget;

    /**
     * Carries out the requested action. Returns an exit code, or empty if {@code doctor} should go on to its checks.
     */
    OptionalInt apply(GpuSetup gpu, PrintWriter out, PrintWriter err) {
        if (Stream.of(libtorchFolder != null, downloadUrl != null, forget)
                                .filter(given -> given)
                                .count()
                        > 1
                || (confirmed && downloadUrl == null)) {
            throw new UserException("Give one of --libtorch, --download and --forget, and --yes only with --download.");
        }
        if (forget) {
            gpu.reset();
        } else if (libtorchFolder != null) {
            gpu.use(libtorchFolder, ProgressMonitor.NONE);
        } else if (downloadUrl != null) {
            LibtorchDownload download =
                    LibtorchDownload.at(downloadUrl.isEmpty() ? standardAddress() : downloadUrl, ProgressMonitor.NONE);
            out.println("download: " + download.describe());
            out.println("To train, it needs " + CudaRequirements.STANDARD.describe() + ".");
            gpu.unmetRequirement()
                    .ifPresent(reason -> err.println("warning: this machine cannot use it, since " + reason + "."));
            if (!confirmed) {
                out.println("Add --yes to fetch it.");
                return OptionalInt.of(0);
            }
            int exit = InterruptHandler.runInterruptibly(interrupted -> install(gpu, download, interrupted, err));
            return exit == 0 ? OptionalInt.empty() : OptionalInt.of(exit);
        }
        return OptionalInt.empty();
    }

    private static String standardAddress() {
        return LibtorchDownload.standardAddress()
                .orElseThrow(
                        () -> new UserException("PyTorch has no CUDA libtorch for this system; train on the CPU."));
    }

    private static int install(GpuSetup gpu, LibtorchDownload download, BooleanSupplier interrupted, PrintWriter err) {
        try (ProgressBarPrinter bar = new ProgressBarPrinter("megabyte", err)) {
            gpu.install(
                    download,
                    ProgressMonitor.of(
                            (done, total, detail) -> {
                                boolean fetching = detail.startsWith(LibtorchDownload.DOWNLOADING_PREFIX);
                                bar.show(
                                        fetching ? (int) done : download.megabytes(),
                                        download.megabytes(),
                                        fetching ? "" : detail);
                            },
                            interrupted));
            return 0;
        } catch (UserException e) {
            if (!interrupted.getAsBoolean()) {
                throw e;
            }
            err.println(e.getMessage());
            return Cli.STOPPED;
        }
    }
}
