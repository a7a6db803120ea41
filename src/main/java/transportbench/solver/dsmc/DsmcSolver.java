package transportbench.solver.dsmc;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import transportbench.base.UserException;
import transportbench.field.Conditions;
import transportbench.field.FlowCase;

/**
 * Finds the steady flow of a {@link Scene}. It refines the mesh to the flow, waits until the flow is steady, then samples
 * it in a few branches with their own random numbers. They run in parallel in the caller's fork-join pool, and their
 * scatter gives the noise.
 */
public final class DsmcSolver {
    private static final int BRANCHES = 4;

    // Durations, in times that the stream takes to cross the grid.
    private static final double WINDOW = 0.25;
    private static final double LEAST_BATCH = 0.5;
    /** The windows before each refinement, and before the flow may count as steady. */
    private static final int STAGE = 3;

    private static final int STAGES = 3;
    private static final int MOST_WINDOWS = 200;
    /** A steady drag changes by less than this share. */
    private static final double STEADY_DRAG = 0.02;
    /** The refined mesh holds about this many times the freestream's particles, at most. */
    private static final double REFINED_GROWTH = 3;

    private final Scene scene;
    private final Resolution resolution;
    private final BooleanSupplier stop;
    private final DoubleConsumer progress;
    private final int window;
    private final int batch;
    private final AtomicInteger stepsDone = new AtomicInteger();
    /** Grows while the flow settles, which is before the branches start. */
    private int stepsPlanned;

    private DsmcSolver(Scene scene, Resolution resolution, BooleanSupplier stop, DoubleConsumer progress) {
        this.scene = scene;
        this.resolution = resolution;
        this.stop = stop;
        this.progress = progress;
        double crossing = scene.crossingTime() / resolution.timeStep(scene);
        double crossings = resolution.crossings() * resolution.particlesPerCell() / resolution.particlesPerCell(scene);
        window = (int) Math.ceil(WINDOW * crossing);
        batch = (int) Math.ceil(Math.max(LEAST_BATCH, crossings / BRANCHES) * crossing);
        stepsPlanned = STAGES * STAGE * window + BRANCHES * (window + batch);
    }

    /**
     * The flow, or nothing if {@code stop} turned true first. The seed alone fixes the result.
     *
     * @param progress is told the share of the work that is done
     */
    public static Optional<FlowCase> solve(
            Conditions conditions,
            Scene scene,
            Resolution resolution,
            long seed,
            BooleanSupplier stop,
            DoubleConsumer progress) {
        try {
            return Optional.of(
                    new Estimate(new DsmcSolver(scene, resolution, stop, progress).batches(seed)).flow(conditions));
        } catch (CancellationException e) {
            return Optional.empty();
        }
    }

    /** The most memory that a thread needs: for the particles of a branch, and for those that it began from. */
    public static double bytes(Scene scene, Resolution resolution) {
        double particles = REFINED_GROWTH
                * resolution.particlesPerCell(scene)
                * scene.simulated().cells();
        return 2 * particles * Particles.BYTES_EACH;
    }

    private List<Tally> batches(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Flow flow = Flow.start(
                Mesh.uniform(scene, resolution.particlesPerCell(scene), resolution.timeStep(scene)), random.split());
        for (int stage = 1; stage < STAGES; stage++) {
            run(flow, (STAGE - 1) * window);
            flow = flow.on(Refinement.fit(run(flow, window), resolution));
        }
        settle(flow);
        Flow steady = flow;
        return Stream.generate(random::split).limit(BRANCHES).toList().parallelStream()
                .map(own -> {
                    Flow branch = steady.branch(own);
                    // The branches first need a while to forget that they began alike.
                    run(branch, window);
                    return run(branch, batch);
                })
                .toList();
    }

    /** Runs until the drag is as it was two windows before, and so is the number of particles, within its noise. */
    private void settle(Flow flow) {
        List<Double> drags = new ArrayList<>();
        List<Integer> counts = new ArrayList<>();
        for (int now = 0; now < MOST_WINDOWS; now++) {
            drags.add(run(flow, window).drag());
            counts.add(flow.particles.count);
            int then = now - (STAGE - 1);
            if (then >= 0) {
                if (Math.abs(counts.get(now) - counts.get(then)) < 2 * Math.sqrt(counts.get(now))
                        && Math.abs(drags.get(now) / drags.get(then) - 1) < STEADY_DRAG) {
                    return;
                }
                stepsPlanned += window;
            }
        }
        throw new UserException("The flow did not become steady; try a larger Knudsen number or another quality.");
    }

    private Tally run(Flow flow, int steps) {
        return flow.run(steps, () -> {
            if (stop.getAsBoolean()) {
                throw new CancellationException();
            }
            progress.accept((double) stepsDone.incrementAndGet() / stepsPlanned);
        });
    }
}
