package transportbench.task.builtin;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.Grid;
import transportbench.field.ProfilePath;
import transportbench.field.Quantity;
import transportbench.solver.hypersonic.HypersonicSolution;
import transportbench.solver.hypersonic.gas.Nitrogen;
import transportbench.solver.hypersonic.gas.ThermochemistryModel;
import transportbench.task.CaseSpace;
import transportbench.task.ConeOptions;
import transportbench.task.ConservationLaw;
import transportbench.task.DerivedField;
import transportbench.task.DisplayDefaults;
import transportbench.task.FieldSet;
import transportbench.task.FreestreamLaw;
import transportbench.task.LevelDeparture;
import transportbench.task.PublishedErrors;
import transportbench.task.ScalingMethod;
import transportbench.task.SimulatedTask;
import transportbench.task.SolverFactory;
import transportbench.task.SolverOptions;
import transportbench.task.TaskPhysics;

/** Task IV: hypersonic nitrogen past the double cone. */
final class DoubleCone implements SimulatedTask {
    static final String NAME = "double-cone";

    private static final Quantity DENSITY = new Quantity("rho", "Density", "kg/m³");
    private static final Quantity PRESSURE = new Quantity("p", "Pressure", "Pa");
    /** The Mach number of undissociated nitrogen. The solver's own needs the atom fraction, which no model predicts. */
    private static final Quantity IDEAL_MACH = new Quantity("mach_n2", "Mach number at γ = 1.4", "");

    /** A stored field, with the function that reads it from the solver's result. */
    record StoredField(
            Quantity quantity, ToDoubleBiFunction<HypersonicSolution.PointState, ThermochemistryModel> value) {
        StoredField(Quantity quantity, ToDoubleFunction<HypersonicSolution.PointState> value) {
            this(quantity, (state, gas) -> value.applyAsDouble(state));
        }
    }

    static final List<StoredField> LEARNED = List.of(
            new StoredField(DENSITY, HypersonicSolution.PointState::density),
            new StoredField(new Quantity("u", "Axial velocity", "m/s"), HypersonicSolution.PointState::axialVelocity),
            new StoredField(new Quantity("v", "Radial velocity", "m/s"), HypersonicSolution.PointState::radialVelocity),
            new StoredField(PRESSURE, HypersonicSolution.PointState::pressure));

    static final List<StoredField> EXTRAS = List.of(
            new StoredField(new Quantity("T", "Temperature", "K"), HypersonicSolution.PointState::temperature),
            new StoredField(
                    new Quantity(LevelDeparture.TEMPERATURE, "Vibrational temperature", "K"),
                    (state, gas) -> gas.vibrationalTemperature(state.transportedScalars())),
            new StoredField(DerivedField.MACH, HypersonicSolution.PointState::mach),
            new StoredField(
                    new Quantity("atoms", "Mass fraction of atoms", ""), state -> state.transportedScalars()[0]));

    private static final List<ConservationLaw> LAWS = List.of(ConservationLaw.MASS_IN_SI.aboutAxis());
    private static final CaseSpace CASES = new ConeCases();

    /** The variants that have been asked for. Each exists once, so that the window can tell when the task changes. */
    private static final Map<ConeOptions, DoubleCone> VARIANTS = new ConcurrentHashMap<>();

    private final FieldSet fields;

    private final ConeOptions options;

    private DoubleCone(ConeOptions options) {
        this.options = options;
        fields = new FieldSet(
                LEARNED.stream().map(StoredField::quantity).toList(),
                EXTRAS.stream().map(StoredField::quantity).toList(),
                Stream.concat(
                                Stream.of(
                                        DerivedField.mach(IDEAL_MACH, this, 7 / 5.0),
                                        DerivedField.schlieren(lengthUnit())),
                                options.gas() == ConeOptions.Gas.STATE_TO_STATE
                                        ? LevelDeparture.fields()
                                        : Stream.empty())
                        .toList(),
                ConservationLaw.residuals(LAWS),
                List.of(DENSITY.name(), PRESSURE.name()),
                DoubleCone::freestreamLaw,
                ScalingMethod.UNIT);
    }

    static DoubleCone of(ConeOptions options) {
        return VARIANTS.computeIfAbsent(options, DoubleCone::new);
    }

    @Override
    public SimulatedTask with(SolverOptions solverOptions) {
        return of(solverOptions.coneOrDefault());
    }

    @Override
    public SimulatedTask on(Grid grid) {
        boolean offered = grid.rows() >= ConeOptions.MIN_ROWS
                && grid.rows() <= ConeOptions.MAX_ROWS
                && Objects.equals(grid().strip(), grid.strip());
        return offered ? of(new ConeOptions(options.gas(), options.vibrationExchange(), grid.rows())) : this;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String title() {
        return "Double cone";
    }

    @Override
    public FieldSet fields() {
        return fields;
    }

    @Override
    public CaseSpace cases() {
        return CASES;
    }

    @Override
    public TaskPhysics physics() {
        return new TaskPhysics(LAWS, Optional.empty(), PRESSURE.name(), IDEAL_MACH.name(), true);
    }

    @Override
    public DisplayDefaults display() {
        return new DisplayDefaults(
                PRESSURE.name(),
                DisplayDefaults.WALL_PRESSURE,
                List.of(new ProfilePath.Row(0)),
                IntStream.range(0, grid().rows())
                        .<ProfilePath>mapToObj(ProfilePath.Row::new)
                        .toList(),
                List.of(
                        new ProfilePath.Column("Second cone, x = 0.11", 0.11),
                        new ProfilePath.Column("First cone, x = 0.05", 0.05),
                        new ProfilePath.Column("Off the junction", 0.09208),
                        new ProfilePath.Column("Off the shoulder", 0.15369)));
    }

    @Override
    public SolverFactory solver() {
        return new ConeSolverFactory();
    }

    @Override
    public PublishedErrors publishedErrors() {
        return new PublishedErrors(
                Map.of(
                        "ae",
                        0.68851,
                        "deeponet",
                        0.62819,
                        "fno",
                        0.48704,
                        "pt",
                        0.64786,
                        "unet",
                        0.80330,
                        "vit",
                        0.56476),
                Map.of(
                        "ae",
                        0.47312,
                        "deeponet",
                        0.49174,
                        "fno",
                        0.41612,
                        "pt",
                        0.49077,
                        "unet",
                        0.49400,
                        "vit",
                        0.46834));
    }

    @Override
    public Grid grid() {
        return ConeShape.grid(options.rows());
    }

    @Override
    public boolean axisymmetric() {
        return true;
    }

    @Override
    public Optional<Freestream> freestream(Conditions conditions) {
        double density = ConeConditions.density(conditions);
        return Optional.of(new Freestream(
                density * Nitrogen.GAS_CONSTANT * conditions.get(ConeConditions.TEMPERATURE.name()),
                density * Math.pow(ConeConditions.speed(conditions), 2) / 2));
    }

    @Override
    public String lengthUnit() {
        return "m";
    }

    @Override
    public Domain domain(Grid grid, Conditions conditions) {
        return ConeShape.domain(grid);
    }

    /**
     * Scales the pressure by the freestream's dynamic pressure, which it follows behind a strong shock at any Mach
     * number.
     */
    private static Optional<FreestreamLaw> freestreamLaw(Quantity field) {
        FreestreamLaw speed = ConeConditions.SPEED_LAW;
        if (field.equals(PRESSURE)) {
            return Optional.of(ConeConditions.DENSITY_LAW.times(speed).times(speed));
        }
        return Optional.of(field.equals(DENSITY) ? ConeConditions.DENSITY_LAW : speed);
    }
}
