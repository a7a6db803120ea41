package transportbench.train;

import java.util.Map;
import java.util.Set;
import transportbench.base.Monitor;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.tensor.Array;
import transportbench.tensor.Learner;

/**
 * The training loop: epochs of shuffled batches, with checkpoints.
 *
 * <p>Each step depends only on the seed, its number and the state before it. So a training that is stopped or killed
 * anywhere, then resumed, ends with the same weights as an unbroken one.
 */
final class Loop {
    private static final long LEAST_SAVE_INTERVAL_NANOS = 2_000_000_000L;
    /** Training runs at least this many times as long as a checkpoint takes. */
    private static final int SAVE_RATIO = 20;

    private final Run run;
    private final Protocol protocol;
    private final Stepper stepper;
    private final Course course;
    private final Monitor monitor;
    private final Set<Integer> snapshots;
    private long lastTick = System.nanoTime();
    private long nextSave = lastTick;

    Loop(Run run, Stepper stepper, Course course, Monitor monitor) {
        this.run = run;
        this.protocol = run.manifest().protocol();
        this.stepper = stepper;
        this.course = course;
        this.monitor = monitor;
        this.snapshots = Snapshots.planned(run.manifest());
    }

    /** Returns whether it finished. */
    boolean run() {
        report();
        for (int epoch = course.history.size(); epoch < protocol.epochs(); epoch++) {
            while (course.batches < stepper.stepsPerEpoch()) {
                boolean stopping = monitor.stopRequested();
                if (stopping || System.nanoTime() - nextSave >= 0) {
                    save(false);
                }
                if (stopping) {
                    return false;
                }
                stepper.step((long) epoch * stepper.stepsPerEpoch() + course.batches);
                course.batches++;
            }
            endEpoch();
        }
        save(true);
        return true;
    }

    private void endEpoch() {
        Stepper.Losses losses = stepper.endEpoch();
        requireFinite(Double.isFinite(losses.training()));
        course.history.add(new Epoch(
                course.history.size() + 1, (float) losses.training(), (float) losses.validation(), (float) tick()));
        course.batches = 0;
        if (!Double.isNaN(losses.validation()) && course.keptEpoch() == course.history.size()) {
            stepper.learner().markBest();
        }
        if (snapshots.contains(course.history.size())) {
            new Snapshots(run.folder())
                    .write(course.history.size(), stepper.learner().weights().parameters());
        }
        report();
    }

    private void report() {
        int done = course.history.size();
        monitor.report(
                done,
                protocol.epochs(),
                done == 0
                        ? ""
                        : "loss "
                                + Numbers.scientific(
                                        course.history.get(done - 1).trainLoss()));
    }

    private void save(boolean finished) {
        stepper.learner().await();
        long start = System.nanoTime();
        Map<String, Array> state = stepper.learner().state();
        requireFinite(state.values().stream().allMatch(Array::finite));
        double seconds = tick();
        course.addTo(state);
        run.writeState(state);
        run.publish(
                Learner.best(state),
                course.history,
                new Outcome(
                        finished,
                        course.history.size(),
                        course.keptEpoch(),
                        seconds,
                        stepper.learner().launching()));
        long end = System.nanoTime();
        nextSave = end + Math.max(LEAST_SAVE_INTERVAL_NANOS, SAVE_RATIO * (end - start));
    }

    /** Brings the course's clock up to now, and reads it. */
    private double tick() {
        long now = System.nanoTime();
        course.seconds += (now - lastTick) / 1e9;
        lastTick = now;
        return course.seconds;
    }

    private void requireFinite(boolean finite) {
        if (!finite) {
            throw new UserException(
                    "The loss turned NaN or infinite in epoch %d of %s, which keeps its last good weights; train again with a smaller learning rate (--lr) or with --clip 1."
                            .formatted(Math.min(course.history.size() + 1, protocol.epochs()), run.folder()));
        }
    }
}
