package transportbench.task;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.field.Bounds;
import transportbench.field.Conditions;
import transportbench.field.Grid;
import transportbench.field.Line;
import transportbench.field.Outline;
import transportbench.field.Parameter;
import transportbench.solver.dsmc.Gas;
import transportbench.solver.dsmc.Scene;

/** Task I: nitrogen at Mach 2 past airfoils near the RAE 2822, over their shape. */
final class Airfoil extends BodyFlow {
    /** Over the chord of 1 m. */
    private static final double KNUDSEN = 0.026;

    private static final double SPEED = 517.26;
    private static final double TEMPERATURE = 161;
    private static final double WALL_TEMPERATURE = 290;
    private static final Grid GRID = new Grid(128, 128, new Bounds(-2, 4, -3, 3));

    private static final String PROMPT = "cst";
    private static final double[] RAE_2822 = {
        0.1266, 0.1379, 0.1617, 0.1642, 0.2205, 0.1719, 0.2132, -0.1289, -0.1426, -0.1311, -0.2615, -0.0253, -0.1145,
        0.0727
    };
    private static final List<Parameter> PARAMETERS = IntStream.rangeClosed(1, Cst.COEFFICIENTS)
            .mapToObj(k -> new Parameter("b" + k, "B" + k, -1, 1, false))
            .toList();
    private static final int SHAPES = 100;
    /** The table scales each coefficient by up to this share, either way. */
    private static final double VARIATION = 0.3;

    private static final List<Conditions> TABLE = draw(new Random(2822));

    Airfoil() {
        super(Gas.NITROGEN, 0, 1);
    }

    private static List<Conditions> draw(Random random) {
        return Stream.generate(() -> conditions(Arrays.stream(RAE_2822)
                        .map(b -> Math.rint(1e4 * b * (1 + VARIATION * (2 * random.nextDouble() - 1))) / 1e4)
                        .boxed()
                        .toList()))
                .limit(SHAPES)
                .sorted(Conditions.ASCENDING)
                .toList();
    }

    private static Conditions conditions(List<Double> coefficients) {
        Map<String, Double> values = new LinkedHashMap<>();
        PARAMETERS.forEach(parameter -> values.put(parameter.name(), coefficients.get(values.size())));
        return new Conditions(values);
    }

    private static Cst shape(Conditions conditions) {
        return new Cst(PARAMETERS.stream()
                .mapToDouble(parameter -> conditions.get(parameter.name()))
                .toArray());
    }

    @Override
    public String name() {
        return "airfoil";
    }

    @Override
    public String title() {
        return "Rarefied airfoil";
    }

    @Override
    public List<Parameter> parameters() {
        return PARAMETERS;
    }

    @Override
    public boolean shaped() {
        return true;
    }

    @Override
    public List<Trait> traits() {
        return List.of(
                new Trait("thickness [%]", false, each -> 100 * shape(each).thickness()),
                new Trait("camber [%]", false, each -> 100 * shape(each).camber()));
    }

    @Override
    public void check(Conditions conditions) {
        super.check(conditions);
        shape(conditions).requireOpen();
    }

    @Override
    public List<Prompt> prompts() {
        return List.of(new Prompt(
                PROMPT,
                "Shape",
                "100 shapes, or 14 comma-separated CST coefficients",
                "Seven for the upper surface, then seven for the lower; a semicolon starts another shape. The RAE 2822 is "
                        + Arrays.stream(RAE_2822).mapToObj(Numbers::plain).collect(Collectors.joining(", "))
                        + "."));
    }

    @Override
    public List<Conditions> cases(Map<String, String> answers) {
        String[] shapes = answers.getOrDefault(PROMPT, "").split(";", -1);
        CaseTables.requireFew(shapes.length);
        List<Conditions> cases = Arrays.stream(shapes).map(Airfoil::parse).toList();
        if (Set.copyOf(cases).size() < cases.size()) {
            throw new UserException("cst lists a shape twice; give each shape once.");
        }
        return cases;
    }

    private static Conditions parse(String text) {
        List<Double> coefficients = Numbers.parseList(PROMPT, text);
        if (coefficients.size() != Cst.COEFFICIENTS) {
            throw new UserException(
                    "cst needs 14 coefficients, not %d; give seven for the upper surface, then seven for the lower."
                            .formatted(coefficients.size()));
        }
        Conditions conditions = conditions(coefficients);
        PARAMETERS.forEach(each -> Numbers.requireWithin(
                "cst's " + each.symbol(), conditions.get(each.name()), each.lowest(), each.highest()));
        shape(conditions).requireOpen();
        return conditions;
    }

    @Override
    public String describe(Conditions conditions) {
        Cst shape = shape(conditions);
        return String.format(Locale.ROOT, "%.1f%% thick, %.1f%% camber", 100 * shape.thickness(), 100 * shape.camber());
    }

    @Override
    public Optional<Conditions> fit(double[] x, double[] y) {
        return Cst.fit(x, y)
                .map(shape -> conditions(Arrays.stream(shape.coefficients())
                        .map(b -> Math.rint(1e6 * b) / 1e6 + 0.0)
                        .boxed()
                        .toList()));
    }

    @Override
    public Grid grid() {
        return GRID;
    }

    @Override
    public List<Line> walls() {
        return List.of(new Line.Side("Upper surface", true), new Line.Side("Lower surface", false));
    }

    @Override
    public List<Conditions> caseTable() {
        return TABLE;
    }

    @Override
    public Map<String, Double> paperRelativeL2() {
        return Map.of(
                "ae", 0.02632, "deeponet", 0.04050, "fno", 0.02866, "pt", 0.04325, "unet", 0.02636, "vit", 0.02674);
    }

    @Override
    Outline body(Conditions conditions) {
        return shape(conditions).outline();
    }

    @Override
    Scene scene(Conditions conditions) {
        return new Scene(
                Gas.NITROGEN,
                Gas.NITROGEN.numberDensity(KNUDSEN, TEMPERATURE),
                SPEED,
                TEMPERATURE,
                body(conditions),
                WALL_TEMPERATURE,
                GRID,
                false);
    }

    @Override
    public double caseSeconds() {
        return 75;
    }
}
