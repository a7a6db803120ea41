package transportbench.train;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Objects;
import transportbench.base.Names;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.field.Grid;
import transportbench.model.Architecture;
import transportbench.model.Basis;
import transportbench.model.Encoder;
import transportbench.model.Input;
import transportbench.model.Model;
import transportbench.model.Preset;
import transportbench.model.Signature;
import transportbench.model.Tiling;
import transportbench.task.CaseTables;
import transportbench.task.Schema;
import transportbench.task.Task;

/**
 * How a network is trained. A baseline is fitted in one go, and has 0 epochs.
 *
 * @param rate the schedule's peak
 * @param clip the largest gradient norm; 0 for no clipping
 * @param fourierBands 0 for no Fourier features
 * @param distributionModes of the {@link Basis}; 0 for a run that learns only moments
 */
public record Protocol(
        Preset preset,
        long budget,
        int epochs,
        int batch,
        double rate,
        Schedule schedule,
        Loss loss,
        double clip,
        boolean curriculum,
        Input input,
        int fourierBands,

        @JsonSetter(nulls = Nulls.SET) @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        double physicsWeight,

        @JsonSetter(nulls = Nulls.SET) @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        int distributionModes,

        @JsonSetter(nulls = Nulls.SET) ScalingMode scaling) {
    private static final int PAPER_EPOCHS = 2500;
    private static final long SHOCK_BUDGET = 33_000_000;
    private static final int SHOCK_BATCH = 8;
    private static final int PAPER_BANDS = 10;
    private static final int QUICK_CELLS = 2500;
    public static final int MOST_EPOCHS = 100_000;
    private static final double MOST_PHYSICS_WEIGHT = 1e6;
    private static final int MOST_BANDS = 16;
    private static final long MOST_PARAMETERS = 100_000_000;

    /** Format version 1 has only the paper's scaling, and does not name it. */
    public Protocol {
        scaling = Objects.requireNonNullElse(scaling, ScalingMode.PAPER);
    }

    /** The preset's protocol for that model and data, changed by what the user set. */
    static Protocol of(Model model, Settings settings, Task task, Grid grid, int trainingCases) {
        Preset preset = settings.choice(Setting.PRESET, Preset.QUICK);
        int modes = settings.on(Setting.DISTRIBUTION, false) ? Basis.MODES : 0;
        ScalingMode scaling = settings.choice(Setting.SCALING, ScalingMode.defaultOf(preset));
        double physicsWeight = physicsWeight(settings);
        if (physicsWeight > 0 && task.laws().isEmpty()) {
            throw new UserException(
                    "physics-weight needs a conservation law, and so the fields rho, u and v on a Cartesian grid; leave it out.");
        }
        if (!(model instanceof Architecture architecture)) {
            return new Protocol(
                    preset, 0, 0, 0, 0, Schedule.CONSTANT, Loss.MSE, 0, false, Input.PARAMETERS, 0, 0, modes, scaling);
        }
        Architecture.Defaults defaults = architecture.defaults(preset);
        boolean quick = preset == Preset.QUICK;
        boolean large = !quick && task.shockDominated();
        boolean careful = quick || task.shockDominated();
        int batch = settings.whole(Setting.BATCH, large ? SHOCK_BATCH : defaults.batch(), 1, CaseTables.MOST_CASES);
        Input input = input(architecture, settings, task);
        Signature signature = Encoder.signature(task, grid, input, 0, modes);
        double seen = grid.cells()
                * Tiling.of(architecture.sizes(preset, signature, 1), grid.rows(), grid.columns())
                        .share();
        // A model that sees more cells at once takes fewer steps, in proportion, so that the work stays the same.
        double quickCases = (double) defaults.quickSteps() * defaults.batch() * Math.min(1, QUICK_CELLS / seen);
        int epochs = quick ? (int) Math.ceil(quickCases / Math.max(trainingCases, defaults.batch())) : PAPER_EPOCHS;
        boolean fourier = settings.on(Setting.FOURIER, false) || settings.has(Setting.BANDS);
        return new Protocol(
                preset,
                settings.count(Setting.BUDGET, large ? SHOCK_BUDGET : defaults.budget(), MOST_PARAMETERS),
                settings.whole(Setting.EPOCHS, epochs, 1, MOST_EPOCHS),
                batch,
                settings.number(Setting.LR, defaults.rate(), 1e-12, 1e30),
                settings.choice(Setting.SCHEDULE, careful ? Schedule.ONE_CYCLE : Schedule.COSINE),
                settings.choice(Setting.LOSS, Loss.MSE),
                settings.number(Setting.CLIP, careful ? 1 : 0, 0, 1e30),
                settings.on(Setting.CURRICULUM, task.shockDominated()),
                input,
                fourier ? settings.whole(Setting.BANDS, PAPER_BANDS, 1, MOST_BANDS) : 0,
                physicsWeight,
                modes,
                scaling);
    }

    Signature signature(Task task, Grid grid) {
        return Encoder.signature(task, grid, input, fourierBands, distributionModes);
    }

    private static double physicsWeight(Settings settings) {
        double weight = settings.number(Setting.PHYSICS_WEIGHT, 0, -Double.MAX_VALUE, Double.MAX_VALUE);
        if (weight < 0) {
            throw new UserException(
                    "physics-weight must not be negative, as %s is: that would reward breaking the conservation laws. Use 0 or more."
                            .formatted(Numbers.plain(weight)));
        }
        return Math.abs(settings.number(Setting.PHYSICS_WEIGHT, 0, 0, MOST_PHYSICS_WEIGHT));
    }

    private static Input input(Architecture architecture, Settings settings, Task task) {
        if (task.shaped()) {
            return settings.on(Setting.MASK_ONLY, false) ? Input.MASK : architecture.shapeInput();
        }
        if (task.imported()
                .filter(schema -> schema.body() == Schema.Body.SHAPES
                        || (schema.body() == Schema.Body.MASK && settings.on(Setting.MASK_ONLY, false)))
                .isPresent()) {
            return Input.MASK;
        }
        if (settings.on(Setting.MASK_ONLY, false)) {
            throw new UserException(
                    "mask-only is for a body whose shape varies, and the %s's cases all have one mask; leave it out."
                            .formatted(task.name()));
        }
        return Input.PARAMETERS;
    }

    @Override
    public String toString() {
        String learned =
                (distributionModes > 0 ? ", distribution in " + Numbers.counted(distributionModes, "mode") : "") + ", "
                        + Names.of(scaling) + " scaling";
        if (epochs == 0) {
            return "fitted in one go" + learned;
        }
        return "%s preset, %s, batch %d, %s loss, %s rate %s"
                        .formatted(
                                Names.of(preset),
                                Numbers.counted(epochs, "epoch"),
                                batch,
                                loss,
                                Names.of(schedule),
                                Numbers.plain(rate))
                + (clip > 0 ? ", clipped to " + Numbers.plain(clip) : "")
                + (curriculum ? ", curriculum" : "")
                + (input == Input.MASK ? ", mask only" : "")
                + (fourierBands > 0 ? ", " + Numbers.counted(fourierBands, "Fourier band") : "")
                + (physicsWeight > 0 ? ", physics weight " + Numbers.plain(physicsWeight) : "")
                + learned;
    }
}
