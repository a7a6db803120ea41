package transportbench.job;

/**
 * {@code progress.json}.
 *
 * @param since when the job entered this state, in milliseconds since 1970
 * @param secondsLeft negative while unknown
 * @param detail the latest loss or case, or why the job failed
 */
public record Status(State state, long since, int done, int total, double secondsLeft, String detail) {
    Status in(State next) {
        return in(next, state == State.FAILED ? "" : detail);
    }

    Status in(State next, String why) {
        return new Status(next, System.currentTimeMillis(), done, total, -1, why);
    }
}
