package transportbench.ui.demo;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import transportbench.io.Dataset;
import transportbench.io.FolderKind;
import transportbench.study.Workspace;
import transportbench.study.demo.Live;
import transportbench.study.demo.Step;
import transportbench.train.Plan;
import transportbench.ui.library.Library;

/** The runs that demos' steps train live. Steps that ask for the same training share one. */
final class Trainings {
    private final Library library;
    private final Map<Request, CompletableFuture<Path>> runs = new HashMap<>();

    private record Request(Path dataset, String model, Map<String, String> settings) {
        static Optional<Request> of(Step step) {
            return Optional.ofNullable(step.live())
                    .map(live -> new Request(step.subject().dataset().folder(), live.model(), live.settings()));
        }
    }

    Trainings(Library library) {
        this.library = library;
    }

    /** Queues a step's training unless that was done, and hands over its folder once the library lists it. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failure gives notice itself.
    void provide(Step step, Consumer<Path> listed) {
        Request request = Request.of(step).orElseThrow();
        // The user may have deleted it meanwhile.
        run(step)
                .filter(folder -> library.catalogue().get().run(folder).isEmpty())
                .ifPresent(gone -> runs.remove(request));
        runs.computeIfAbsent(
                        request,
                        same -> submit(
                                request,
                                Objects.requireNonNull(step.live()),
                                step.subject().dataset()))
                .thenAccept(listed);
    }

    boolean made(Path run) {
        return runs.values().stream()
                .anyMatch(each -> each.isDone() && each.join().equals(run));
    }

    Optional<Path> run(Step step) {
        return Request.of(step).map(runs::get).filter(CompletableFuture::isDone).map(CompletableFuture::join);
    }

    /** Cancels it if it is under way, and lets the next request start afresh. */
    void stop(Step step) {
        run(step)
                .filter(folder -> library.catalogue().get().state(folder).active())
                .ifPresent(library::cancel);
        Request.of(step).ifPresent(runs::remove);
    }

    private CompletableFuture<Path> submit(Request request, Live live, Dataset dataset) {
        CompletableFuture<Path> listed = new CompletableFuture<>();
        Workspace workspace = library.workspace();
        library.submit(
                () -> {
                    Plan plan = live.plan(dataset, workspace.gpu()::choose);
                    return plan.create(
                                    workspace.place(
                                            FolderKind.RUN,
                                            workspace.freeName(
                                                    FolderKind.RUN,
                                                    "demo-" + plan.model().name())),
                                    false)
                            .folder();
                },
                listed::complete,
                failure -> {
                    runs.remove(request);
                    library.notice().set(failure);
                });
        return listed;
    }
}
