package transportbench.task;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import transportbench.base.Names;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.Grid;
import transportbench.field.Line;
import transportbench.field.Outline;
import transportbench.field.Quantity;
import transportbench.field.Site;
import transportbench.solver.dsmc.DsmcSolver;
import transportbench.solver.dsmc.Gas;
import transportbench.solver.dsmc.Resolution;
import transportbench.solver.dsmc.Scene;

/** A rarefied stream past a body, simulated by DSMC: what Tasks I and II have in common. */
abstract class BodyFlow implements Task {
    private static final double GIGABYTE = 1e9;

    private final Gas gas;
    private final BodyKinetics kinetics;

    /** The body runs along x from its nose to its tail. */
    BodyFlow(Gas gas, double nose, double tail) {
        this.gas = gas;
        kinetics = new BodyKinetics(
                gas,
                this::scene,
                List.of(
                        new Kinetics.Landmark("nose", "Before the nose", new Site(nose - 0.1, 0.01)),
                        new Kinetics.Landmark("wake", "In the wake", new Site(tail + 0.5, 0.01))));
    }

    abstract Outline body(Conditions conditions);

    abstract Scene scene(Conditions conditions);

    @Override
    public List<Quantity> fields() {
        return List.of(
                new Quantity("rho", "Density", "kg/m³"),
                new Quantity("u", "Velocity along x", "m/s"),
                new Quantity("v", "Velocity along y", "m/s"),
                new Quantity("T", "Translational temperature", "K"));
    }

    @Override
    public List<Derived> derived() {
        return List.of(
                Derived.pressure(gas.constant()),
                Derived.mach(Derived.MACH, this, gas.gamma()),
                Derived.schlieren(lengthUnit()),
                kinetics.localKnudsen());
    }

    @Override
    public List<Law> laws() {
        return List.of(Law.MASS_IN_SI);
    }

    @Override
    public Optional<Kinetics> kinetics() {
        return Optional.of(kinetics);
    }

    @Override
    public String featuredField() {
        return "T";
    }

    @Override
    public String pressureField() {
        return "p";
    }

    @Override
    public String lengthUnit() {
        return "m";
    }

    @Override
    public Domain domain(Grid grid, Conditions conditions) {
        return Domain.around(grid, body(conditions));
    }

    @Override
    public List<Line> cuts() {
        return List.of(
                new Line.Stagnation("Stagnation line"),
                new Line.Straight("Centreline", true, 0),
                new Line.Straight("Across the wake", false, 2));
    }

    @Override
    public Scaling scaling() {
        return Scaling.SYMMETRIC;
    }

    @Override
    public boolean statistical() {
        return true;
    }

    @Override
    public int threadsWithin(double bytes, Conditions conditions, SolverOptions options) {
        Scene scene = scene(conditions);
        double needed = DsmcSolver.bytes(scene, resolution(options.quality()));
        if (needed > bytes) {
            // The particles needed go as one over the square of the mean free path.
            throw new UserException(
                    "%s needs about %s GB of memory at %s quality, and a simulation may use %s GB here; Kn must be at least %s."
                            .formatted(
                                    describe(conditions),
                                    Numbers.significant(needed / GIGABYTE, 2),
                                    Names.of(options.quality()),
                                    Numbers.significant(bytes / GIGABYTE, 2),
                                    Numbers.significant(1.05 * scene.knudsen() * Math.sqrt(needed / bytes), 2)));
        }
        return (int) (bytes / needed);
    }

    /** A case's random numbers depend on the seed and its own conditions, whatever else its dataset holds. */
    @Override
    public Solver solver(SolverOptions options) {
        return (conditions, stop, progress, checkpoint) -> {
            long seed = options.seed();
            for (double value : conditions.toArray()) {
                seed = new SplittableRandom(seed).nextLong() ^ Double.doubleToLongBits(value);
            }
            return DsmcSolver.solve(
                    conditions,
                    scene(conditions).sampledAt(options.sampledAt()),
                    resolution(options.quality()),
                    seed,
                    stop,
                    progress);
        };
    }

    @Override
    public int chainLength() {
        return 1;
    }

    private static Resolution resolution(Quality quality) {
        return switch (quality) {
            case DRAFT -> Resolution.DRAFT;
            case STANDARD -> Resolution.STANDARD;
            case FINE -> Resolution.FINE;
        };
    }
}
