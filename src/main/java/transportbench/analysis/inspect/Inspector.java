package transportbench.analysis.inspect;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Mapping;
import transportbench.field.Quantity;
import transportbench.field.Spot;
import transportbench.task.Task;

/** Inspects predictions of one reference flow. It is immutable. */
public final class Inspector {
    private static final Set<String> POSITIVE = Set.of("rho", "p", "T");

    private final Truth truth;
    private final List<List<Station>> fronts;
    private final List<WallCheck> walls;
    private final SpreadCheck spread;
    private final Map<String, Field> noises = new HashMap<>();

    public Inspector(Task task, FlowCase reference) {
        truth = new Truth(task, reference, new Mapping(reference.domain().grid()));
        Field pressure = truth.field(task.pressureField());
        Field noise = truth.noise(task.pressureField());
        fronts = findsShocks(task) ? Fronts.of(truth, pressure, noise) : List.of();
        walls = task.walls().stream()
                .filter(any -> task.hasPressure())
                .map(wall -> new WallCheck(truth, wall, pressure, noise))
                .sorted(Comparator.comparingDouble(WallCheck::top).reversed())
                .toList();
        spread = new SpreadCheck(truth, fronts);
        task.fields().forEach(field -> noises.put(field.name(), truth.noise(field.name())));
    }

    /** Whether a task has the fields that tell a shock. */
    public static boolean findsShocks(Task task) {
        return task.hasPressure() && task.has("u", "v", task.machField());
    }

    /** Whether a quantity is a density, a pressure or a temperature, which no gas has at or below zero. */
    public static boolean mustBePositive(Quantity quantity) {
        return POSITIVE.contains(quantity.name());
    }

    /** The standard deviation in each cell of a flow's stored or derived field; zero if the flow has no noise. */
    public static Field noise(Task task, FlowCase flow, String name) {
        return new Truth(task, flow, new Mapping(flow.domain().grid())).noise(name);
    }

    /** The reference's shocks. There are none in a flow whose every compression is subsonic, weak or lost in noise. */
    public List<List<Spot>> fronts() {
        return fronts.stream()
                .map(front -> front.stream().map(Station::spot).toList())
                .toList();
    }

    public Inspection inspect(FlowCase prediction) {
        Report report = new Report();
        if (new ValueCheck(truth).examine(prediction, report)) {
            Field pressure = truth.task().field(prediction, truth.task().pressureField());
            new ShockCheck(truth, fronts).examine(pressure, report);
            walls.forEach(wall -> wall.examine(pressure, walls.indexOf(wall) == 0, report));
            List<Residual> residuals = truth.task().fields().stream()
                    .flatMap(field -> residual(field.name(), prediction).stream())
                    .toList();
            spread.examine(residuals, report);
            new PatternCheck(truth).examine(residuals, report);
        }
        return report.inspection();
    }

    /** A constant field has no range to measure its error by. */
    private Optional<Residual> residual(String name, FlowCase prediction) {
        Field reference = truth.field(name);
        double range = reference.range();
        float[] predicted = prediction.values(name);
        float[] noise = Objects.requireNonNull(noises.get(name)).values();
        return range > 0
                ? Optional.of(new Residual(
                        name,
                        Field.of(reference.domain(), cell -> predicted[cell] / range),
                        Field.of(
                                reference.domain(),
                                cell -> (predicted[cell] - reference.values()[cell]) / range),
                        Field.of(reference.domain(), cell -> noise[cell] / range)))
                : Optional.empty();
    }
}
