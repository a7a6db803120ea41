package transportbench.task.builtin;

import java.util.List;
import java.util.Optional;
import transportbench.field.BodyOutline;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.Grid;
import transportbench.field.ProfilePath;
import transportbench.field.Quantity;
import transportbench.field.SamplePoint;
import transportbench.solver.dsmc.DsmcProblem;
import transportbench.solver.dsmc.VhsGas;
import transportbench.task.ConservationLaw;
import transportbench.task.DerivedField;
import transportbench.task.DisplayDefaults;
import transportbench.task.FieldSet;
import transportbench.task.FreestreamLaw;
import transportbench.task.KineticModel;
import transportbench.task.ScalingMethod;
import transportbench.task.SimulatedTask;
import transportbench.task.TaskPhysics;

/** The common part of Tasks I and II: a rarefied flow past a body, simulated by direct simulation Monte Carlo. */
abstract class DsmcTask implements SimulatedTask {
    private static final List<Quantity> LEARNED = List.of(
            new Quantity("rho", "Density", "kg/m³"),
            new Quantity("u", "Velocity along x", "m/s"),
            new Quantity("v", "Velocity along y", "m/s"),
            new Quantity("T", "Translational temperature", "K"));

    private static final List<ConservationLaw> LAWS = List.of(ConservationLaw.MASS_IN_SI);

    private final VhsGas gas;
    private final BodyFlowKineticModel kinetics;

    /** Creates a task whose body extends along x from {@code nose} to {@code tail}, in metres. */
    DsmcTask(VhsGas gas, double nose, double tail) {
        this.gas = gas;
        kinetics = new BodyFlowKineticModel(
                gas,
                this::problem,
                List.of(
                        new KineticModel.Landmark("nose", "Before the nose", new SamplePoint(nose - 0.1, 0.01)),
                        new KineticModel.Landmark("wake", "In the wake", new SamplePoint(tail + 0.5, 0.01))));
    }

    abstract BodyOutline body(Conditions conditions);

    abstract DsmcProblem problem(Conditions conditions);

    /** Returns how a learned field's freestream value depends on the parameters. */
    abstract FreestreamLaw freestreamLaw(Quantity field);

    /** Returns the lines through the cells next to the body. */
    abstract List<ProfilePath> walls();

    @Override
    public FieldSet fields() {
        return new FieldSet(
                LEARNED,
                List.of(),
                List.of(
                        DerivedField.pressure(gas.gasConstant()),
                        DerivedField.mach(DerivedField.MACH, this, gas.gamma()),
                        DerivedField.schlieren(lengthUnit()),
                        kinetics.localKnudsen()),
                ConservationLaw.residuals(LAWS),
                List.of(),
                field -> Optional.of(freestreamLaw(field)),
                ScalingMethod.SYMMETRIC);
    }

    @Override
    public TaskPhysics physics() {
        return TaskPhysics.rarefied(LAWS, kinetics);
    }

    @Override
    public DisplayDefaults display() {
        return new DisplayDefaults(
                "T",
                walls(),
                List.of(
                        new ProfilePath.Stagnation("Stagnation line"),
                        new ProfilePath.Straight("Centreline", true, 0),
                        new ProfilePath.Straight("Across the wake", false, 2)));
    }

    @Override
    public Optional<Freestream> freestream(Conditions conditions) {
        DsmcProblem problem = problem(conditions);
        double density = problem.numberDensity() * gas.mass();
        return Optional.of(new Freestream(
                density * gas.gasConstant() * problem.temperature(), density * problem.speed() * problem.speed() / 2));
    }

    @Override
    public String lengthUnit() {
        return "m";
    }

    @Override
    public Domain domain(Grid grid, Conditions conditions) {
        return Domain.around(grid, body(conditions));
    }
}
