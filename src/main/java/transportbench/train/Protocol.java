package transportbench.train;

import transportbench.base.Names;
import transportbench.base.Numbers;
import transportbench.field.Grid;
import transportbench.model.Architecture;
import transportbench.model.Model;
import transportbench.model.Preset;
import transportbench.task.CaseTables;

/**
 * How a network is trained. A baseline is fitted in one go, and has 0 epochs.
 *
 * @param rate the schedule's peak
 * @param clip the largest gradient norm; 0 for no clipping
 * @param fourierBands 0 for no Fourier features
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
        int fourierBands) {
    private static final int PAPER_EPOCHS = 2500;
    private static final int PAPER_BANDS = 10;
    private static final int QUICK_CELLS = 2500;
    private static final int MOST_EPOCHS = 100_000;
    private static final int MOST_BANDS = 16;
    private static final long MOST_PARAMETERS = 100_000_000;

    /** The preset's protocol for that model and data, changed by what the user set. */
    static Protocol of(Model model, Settings settings, Grid grid, int trainingCases) {
        Preset preset = settings.choice(Setting.PRESET, Preset.QUICK);
        if (!(model instanceof Architecture architecture)) {
            return new Protocol(preset, 0, 0, 0, 0, Schedule.CONSTANT, Loss.MSE, 0, false, 0);
        }
        Architecture.Defaults defaults = architecture.defaults(preset);
        boolean quick = preset == Preset.QUICK;
        int batch = settings.whole(Setting.BATCH, defaults.batch(), 1, CaseTables.MOST_CASES);
        // A larger grid takes fewer steps, in proportion, so that the work stays the same.
        double quickCases =
                (double) defaults.quickSteps() * defaults.batch() * Math.min(1, (double) QUICK_CELLS / grid.cells());
        int epochs = quick ? (int) Math.ceil(quickCases / Math.max(trainingCases, defaults.batch())) : PAPER_EPOCHS;
        boolean fourier = settings.has(Setting.FOURIER) || settings.has(Setting.BANDS);
        return new Protocol(
                preset,
                settings.count(Setting.BUDGET, defaults.budget(), MOST_PARAMETERS),
                settings.whole(Setting.EPOCHS, epochs, 1, MOST_EPOCHS),
                batch,
                settings.number(Setting.LR, defaults.rate(), 1e-12, 1e30),
                settings.choice(Setting.SCHEDULE, quick ? Schedule.ONE_CYCLE : Schedule.COSINE),
                settings.choice(Setting.LOSS, Loss.MSE),
                settings.number(Setting.CLIP, quick ? 1 : 0, 0, 1e30),
                settings.has(Setting.CURRICULUM),
                fourier ? settings.whole(Setting.BANDS, PAPER_BANDS, 1, MOST_BANDS) : 0);
    }

    @Override
    public String toString() {
        if (epochs == 0) {
            return "fitted in one go";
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
                + (fourierBands > 0 ? ", " + Numbers.counted(fourierBands, "Fourier band") : "");
    }
}
