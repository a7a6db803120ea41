package transportbench.train;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import transportbench.base.Lists;
import transportbench.base.Monitor;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.task.Split;
import transportbench.tensor.Array;
import transportbench.tensor.Weights;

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
    private final Split split;
    private final Stepper stepper;
    private final Course course;
    private final Monitor monitor;
    private final Set<Integer> snapshots;
    private long lastTick = System.nanoTime();
    private long nextSave = lastTick;

    Loop(Run run, Stepper stepper, Course course, Monitor monitor) {
        this.run = run;
        this.protocol = run.manifest().protocol();
        this.split = run.manifest().split();
        this.stepper = stepper;
        this.course = course;
        this.monitor = monitor;
        this.snapshots = Snapshots.planned(run.manifest());
    }

    /** Returns whether it finished. */
    boolean run() {
        report();
        for (int epoch = course.history.size(); epoch < protocol.epochs(); epoch++) {
            List<List<Integer>> batches = batches(epoch);
            while (course.batches < batches.size()) {
                boolean stopping = monitor.stopRequested();
                if (stopping || System.nanoTime() - nextSave >= 0) {
                    save(false);
                }
                if (stopping) {
                    return false;
                }
                long perEpoch = batches.size();
                stepper.step(
                        batches.get(course.batches), epoch * perEpoch + course.batches, protocol.epochs() * perEpoch);
                course.batches++;
            }
            endEpoch();
        }
        save(true);
        return true;
    }

    private List<List<Integer>> batches(int epoch) {
        List<Integer> order = new ArrayList<>(split.train());
        long seed = new SplittableRandom(run.manifest().seed()).nextLong();
        Collections.shuffle(order, new Random(new SplittableRandom(seed + epoch).nextLong()));
        return Lists.parts(order, protocol.batch());
    }

    private void endEpoch() {
        double loss = stepper.learner().takeLoss() / course.batches;
        requireFinite(Double.isFinite(loss));
        double validation = split.validation().isEmpty() ? Double.NaN : stepper.loss(split.validation());
        course.history.add(new Epoch(course.history.size() + 1, (float) loss, (float) validation, (float) tick()));
        course.batches = 0;
        if (!Double.isNaN(validation) && course.keptEpoch() == course.history.size()) {
            course.best = stepper.learner().weights().parameters();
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
        long start = System.nanoTime();
        Map<String, Array> state = stepper.learner().state();
        requireFinite(state.values().stream().allMatch(Array::finite));
        Weights latest = Weights.from(state);
        double seconds = tick();
        course.addTo(state);
        run.writeState(state);
        run.publish(
                course.best.isEmpty() ? latest : new Weights(course.best, latest.constants()),
                course.history,
                new Outcome(finished, course.history.size(), course.keptEpoch(), seconds));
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
