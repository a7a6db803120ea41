package transportbench.base;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/** Background threads. */
public final class Threads {
    private static final int IDLE_SECONDS = 30;

    private Threads() {}

    /** Runs tasks in order on one thread, which ends when idle and never keeps the program alive. */
    public static Executor daemon(String name) {

        return new ThreadPoolExecutor(0, 1, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), factory(name));
    }

    /** Runs tasks in order, some of them again and again, until shut down. */
    public static ScheduledExecutorService timer(String name) {
        return Executors.newSingleThreadScheduledExecutor(factory(name));
    }

    private static ThreadFactory factory(String name) {
        return BasicThreadFactory.builder().namingPattern(name).daemon(true).build();
    }
}
