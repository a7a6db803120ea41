package transportbench.ui;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiPredicate;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javafx.application.Platform;
import transportbench.plot.ContourFigure;

/** Times the window from an action to its picture. */
abstract class TimedWindow extends WindowDriver {
    static final BiPredicate<ContourFigure, ContourFigure> ANOTHER_CASE =
            (before, now) -> now.contours().comparison().index()
                    != before.contours().comparison().index();

    private static final int ACTIONS = 60;

    /** The median and the 95th percentile, in milliseconds. */
    double[] time(IntConsumer action, BiPredicate<ContourFigure, ContourFigure> changed) {
        double[] millis = IntStream.range(0, ACTIONS)
                .mapToDouble(turn -> {
                    // Uneven pauses, so that some actions come while the inspector is at work.
                    LockSupport.parkNanos(30_000_000 + 50_000_000L * (turn % 7));
                    return once(() -> action.accept(turn), changed);
                })
                .sorted()
                .toArray();
        return new double[] {millis[ACTIONS / 2], millis[ACTIONS * 95 / 100]};
    }

    double once(Runnable action, BiPredicate<ContourFigure, ContourFigure> changed) {
        long start = System.nanoTime();
        ContourFigure before = CompletableFuture.supplyAsync(
                        () -> {
                            action.run();
                            return figure().orElseThrow();
                        },
                        Platform::runLater)
                .join();
        while (!CompletableFuture.supplyAsync(() -> changed.test(before, figure().orElseThrow()), Platform::runLater)
                .join()) {
            LockSupport.parkNanos(1_000_000);
        }
        return (System.nanoTime() - start) / 1e6;
    }
}
