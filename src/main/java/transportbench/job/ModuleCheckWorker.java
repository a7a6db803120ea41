package transportbench.job;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import transportbench.base.Log;
import transportbench.base.ProgressMonitor;
import transportbench.base.Threads;
import transportbench.base.UserException;
import transportbench.io.AtomicFiles;
import transportbench.io.Json;
import transportbench.job.process.ChildJvm;
import transportbench.run.ModuleContract;
import transportbench.run.ModuleFile;
import transportbench.run.TrustedModelFiles;
import transportbench.train.ModuleCheck;
import transportbench.train.ModuleReport;

/**
 * Runs a {@link ModuleCheck} in a process of its own, so that a module that crashes, prints or never returns harms
 * neither the window nor a command's output.
 */
public final class ModuleCheckWorker {
    private static final int TIMEOUT_MINUTES = 10;
    private static final int POLL_MILLIS = 100;
    private static final String REQUEST = "request.json";
    private static final String REPORT = "report.json";
    private static final String FAILURE = "failure.txt";

    /** What the process is to check. */
    record Request(String path, String name, ModuleContract contract) {}

    /** All that a check's result depends on. */
    private record Subject(String sha256, String name, ModuleContract contract) {}

    /** The checks that have passed. A form asks again at every keystroke, and a check takes seconds. */
    private static final Map<Subject, ModuleReport> PASSED = new ConcurrentHashMap<>();

    private ModuleCheckWorker() {}

    /** Checks the request in the folder that is the only argument, and writes the answer there. */
    public static void main(String[] arguments) {
        Log.start(ModuleCheckWorker.class, arguments);
        // A module in an endless loop must not outlive the process that waits for it.
        ProcessHandle.current()
                .parent()
                .ifPresent(parent -> Threads.daemon("parent").execute(() -> {
                    parent.onExit().join();
                    Runtime.getRuntime().halt(1);
                }));
        Path folder = Path.of(arguments[0]);
        try {
            Request request = Json.read(folder.resolve(REQUEST), Request.class);
            Json.write(
                    folder.resolve(REPORT),
                    ModuleCheck.run(new ModuleFile(Path.of(request.path()), request.name()), request.contract()));
        } catch (RuntimeException | OutOfMemoryError e) {
            AtomicFiles.write(folder.resolve(FAILURE), Log.failure(e));
        }
        System.exit(0);
    }

    /** Checks a trusted file, and throws a {@link UserException} that names its first fault. */
    public static ModuleReport check(ModuleFile file, ModuleContract contract) {
        return check(file, contract, ProgressMonitor.NONE);
    }

    /** Checks a trusted file. The monitor gets one report if a process must be started, and can stop that process. */
    public static ModuleReport check(ModuleFile file, ModuleContract contract, ProgressMonitor monitor) {
        String sha256 = DigestUtils.sha256Hex(TrustedModelFiles.read(file.path()));
        ModuleReport report = PASSED.get(new Subject(sha256, file.name(), contract));
        if (report == null) {
            monitor.report(0, 1, "Checking " + file.name() + "…");
            report = checkInChild(file, contract, monitor);
            PASSED.put(new Subject(report.description().sha256(), file.name(), contract), report);
        }
        return report;
    }

    private static ModuleReport checkInChild(ModuleFile file, ModuleContract contract, ProgressMonitor monitor) {
        Path folder = FileUtils.getTempDirectory().toPath();
        try {
            folder = Files.createTempDirectory("transportbench-check");
        } catch (IOException e) {
            throw AtomicFiles.cannotWrite(folder, e);
        }
        try {
            Json.write(folder.resolve(REQUEST), new Request(file.path().toString(), file.name(), contract));
            int exitCode = run(folder, file, monitor);
            if (Files.exists(folder.resolve(FAILURE))) {
                throw new UserException(new String(AtomicFiles.read(folder.resolve(FAILURE)), StandardCharsets.UTF_8));
            }
            if (Files.notExists(folder.resolve(REPORT))) {
                throw new UserException(
                        "%s crashed its check (exit code %d), perhaps because memory ran out; try it in PyTorch with three cases."
                                .formatted(file.path(), exitCode));
            }
            return Json.read(folder.resolve(REPORT), ModuleReport.class);
        } finally {
            AtomicFiles.deleteIfPossible(folder);
        }
    }

    private static int run(Path folder, ModuleFile file, ProgressMonitor monitor) {
        Process process = ChildJvm.start(
                WorkerProcess.builder(ModuleCheckWorker.class, folder, Optional.empty(), folder.toString())
                        .redirectError(ProcessBuilder.Redirect.DISCARD));
        try {
            long start = System.nanoTime();
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                monitor.throwIfStopped();
                if (System.nanoTime() - start > TimeUnit.MINUTES.toNanos(TIMEOUT_MINUTES)) {
                    throw new UserException(
                            "%s has not finished a few passes in %d minutes on one thread; look for an endless loop."
                                    .formatted(file.path(), TIMEOUT_MINUTES));
                }
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UserException("The check of " + file.path() + " was interrupted.", e);
        } finally {
            process.destroyForcibly();
        }
    }
}
