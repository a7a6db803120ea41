package transportbench.task;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import transportbench.base.Numbers;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.field.Line;
import transportbench.field.Parameter;
import transportbench.field.Quantity;
import transportbench.field.Wall;
import transportbench.solver.hypersonic.HypersonicSolver;
import transportbench.solver.hypersonic.Loads;
import transportbench.solver.hypersonic.Nitrogen;
import transportbench.solver.hypersonic.Scene;
import transportbench.solver.hypersonic.Solution;

/** Task IV: hypersonic nitrogen past the double cone. */
final class DoubleCone implements Task {
    private static final double WALL_TEMPERATURE = 295.8;
    private static final Quantity DENSITY = new Quantity("rho", "Density", "kg/m³");
    private static final Quantity PRESSURE = new Quantity("p", "Pressure", "Pa");
    /** The solver's own Mach number needs the share of atoms, which no model predicts. */
    private static final Quantity IDEAL_MACH = new Quantity("mach_n2", "Mach number at γ = 1.4", "");

    /** A stored field, and where the solver has it. */
    private record Stored(Quantity quantity, ToDoubleFunction<Solution.Parcel> value) {}

    private static final List<Stored> LEARNED = List.of(
            new Stored(DENSITY, Solution.Parcel::density),
            new Stored(new Quantity("u", "Axial velocity", "m/s"), Solution.Parcel::axial),
            new Stored(new Quantity("v", "Radial velocity", "m/s"), Solution.Parcel::radial),
            new Stored(PRESSURE, Solution.Parcel::pressure));
    private static final List<Stored> EXTRAS = List.of(
            new Stored(new Quantity("T", "Temperature", "K"), Solution.Parcel::temperature),
            new Stored(
                    new Quantity("T_vib", "Vibrational temperature", "K"),
                    parcel -> Nitrogen.vibrationalTemperature(parcel.carried())),
            new Stored(Derived.MACH, Solution.Parcel::mach),
            new Stored(
                    new Quantity("atoms", "Mass fraction of atoms", ""),
                    parcel -> Nitrogen.atomFraction(parcel.carried())));

    @Override
    public String name() {
        return "double-cone";
    }

    @Override
    public String title() {
        return "Double cone";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(FreeStreams.MACH, FreeStreams.REYNOLDS, FreeStreams.TEMPERATURE, FreeStreams.VIBRATION);
    }

    @Override
    public void check(Conditions conditions) {
        Task.super.check(conditions);
        FreeStreams.requireNoIons(describe(conditions), conditions);
    }

    @Override
    public List<Prompt> prompts() {
        return FreeStreams.PROMPTS;
    }

    @Override
    public List<Conditions> cases(Map<String, String> answers) {
        return FreeStreams.of(answers);
    }

    @Override
    public List<Conditions> caseTable() {
        return FreeStreams.TABLE;
    }

    @Override
    public String describe(Conditions conditions) {
        return "Ma %s, Re %s, %s K"
                        .formatted(
                                Numbers.significant(conditions.get(FreeStreams.MACH.name()), 5),
                                Numbers.count(Math.round(conditions.get(FreeStreams.REYNOLDS.name()))),
                                Numbers.plain(conditions.get(FreeStreams.TEMPERATURE.name())))
                + (conditions.get(FreeStreams.VIBRATION.name()) == 1
                        ? ""
                        : ", Tv " + Numbers.significant(FreeStreams.vibrationalTemperature(conditions), 5) + " K");
    }

    @Override
    public List<Quantity> fields() {
        return LEARNED.stream().map(Stored::quantity).toList();
    }

    @Override
    public List<Quantity> extras() {
        return EXTRAS.stream().map(Stored::quantity).toList();
    }

    @Override
    public List<Derived> derived() {
        return List.of(Derived.mach(IDEAL_MACH, this, 7 / 5.0), Derived.schlieren(lengthUnit()));
    }

    @Override
    public List<Law> laws() {
        return List.of(Law.MASS_IN_SI);
    }

    @Override
    public String machField() {
        return IDEAL_MACH.name();
    }

    @Override
    public boolean logarithmic(Quantity quantity) {
        return quantity.equals(DENSITY) || quantity.equals(PRESSURE);
    }

    /** Behind a strong shock the pressure follows the stream's dynamic pressure, whatever the Mach number. */
    @Override
    public Optional<Freestream> freestream(Quantity field) {
        Freestream speed = FreeStreams.SPEED_LAW;
        if (field.equals(PRESSURE)) {
            return Optional.of(FreeStreams.DENSITY_LAW.times(speed).times(speed));
        }
        return Optional.of(field.equals(DENSITY) ? FreeStreams.DENSITY_LAW : speed);
    }

    @Override
    public String featuredField() {
        return PRESSURE.name();
    }

    @Override
    public String pressureField() {
        return PRESSURE.name();
    }

    @Override
    public Grid grid() {
        return ConeShape.GRID;
    }

    @Override
    public String lengthUnit() {
        return "m";
    }

    @Override
    public Domain domain(Grid grid, Conditions conditions) {
        return new Domain(grid, Domain.open(grid).fluid(), ConeShape.OUTLINE);
    }

    @Override
    public List<Line> walls() {
        return List.of(new Line.Row(0));
    }

    @Override
    public List<Line> profiles() {
        return IntStream.range(0, grid().rows()).<Line>mapToObj(Line.Row::new).toList();
    }

    @Override
    public List<Line> cuts() {
        return List.of(
                new Line.Column("Second cone, x = 0.11", 0.11),
                new Line.Column("First cone, x = 0.05", 0.05),
                new Line.Column("Off the junction", 0.09208),
                new Line.Column("Off the shoulder", 0.15369));
    }

    @Override
    public Scaling scaling() {
        return Scaling.UNIT;
    }

    @Override
    public boolean shockDominated() {
        return true;
    }

    @Override
    public Map<String, Double> paperRelativeL2() {
        return Map.of(
                "ae", 0.68851, "deeponet", 0.62819, "fno", 0.48704, "pt", 0.64786, "unet", 0.80330, "vit", 0.56476);
    }

    @Override
    public Map<String, Double> paperRelativeL2WithFourier() {
        return Map.of(
                "ae", 0.47312, "deeponet", 0.49174, "fno", 0.41612, "pt", 0.49077, "unet", 0.49400, "vit", 0.46834);
    }

    @Override
    public boolean statistical() {
        return false;
    }

    @Override
    public int threadsWithin(double bytes, Conditions conditions, SolverOptions options) {
        // A cell has about 1.3 kB, and twice that while its mesh is replaced.
        return (int) Math.max(1, bytes / (2600 * Math.pow(columns(options.quality()), 2) / 4));
    }

    @Override
    public Solver solver(SolverOptions options) {
        return (conditions, stop, progress, checkpoint) -> new HypersonicSolver(
                        scene(conditions), columns(options.quality()), ConeShape.points(), checkpoint)
                .solve(stop, progress)
                .map(solution -> flow(conditions, solution));
    }

    @Override
    public int chainLength() {
        return 1;
    }

    private static int columns(Quality quality) {
        return switch (quality) {
            case DRAFT -> 256;
            case STANDARD -> 512;
            case FINE -> 1024;
        };
    }

    static Scene scene(Conditions conditions) {
        return new Scene(
                new Nitrogen(),
                ConeShape.BODY,
                FreeStreams.density(conditions),
                FreeStreams.speed(conditions),
                conditions.get(FreeStreams.TEMPERATURE.name()),
                Nitrogen.molecules(FreeStreams.vibrationalTemperature(conditions)),
                WALL_TEMPERATURE,
                true);
    }

    private FlowCase flow(Conditions conditions, Solution solution) {
        Map<String, float[]> fields = new LinkedHashMap<>();
        Stream.concat(LEARNED.stream(), EXTRAS.stream())
                .forEach(each -> fields.put(
                        each.quantity().name(),
                        rounded(solution.parcels().stream()
                                .mapToDouble(each.value())
                                .toArray())));
        Loads loads = solution.loads();
        Wall wall = Wall.of(Stream.of(loads.x(), loads.r(), loads.pressure(), loads.shear(), loads.heatFlux())
                .map(DoubleCone::narrowed)
                .toList());
        return new FlowCase(conditions, domain(grid(), conditions), fields, wall, null, null, solution.unsteadiness());
    }

    /** To 12 bits, far below the solver's error, so that a case packs well. */
    private static float[] rounded(double[] values) {
        return narrowed(Arrays.stream(values)
                .map(value -> Math.scalb(
                        Math.rint(Math.scalb(value, 11 - Math.getExponent(value))), Math.getExponent(value) - 11))
                .toArray());
    }

    private static float[] narrowed(double[] values) {
        float[] floats = new float[values.length];
        for (int k = 0; k < values.length; k++) {
            floats[k] = (float) values[k];
        }
        return floats;
    }

    @Override
    public double caseSeconds() {
        return 300;
    }
}
