package transportbench.dataset;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import org.jspecify.annotations.Nullable;
import transportbench.field.Grid;
import transportbench.field.levels.LevelPopulations;
import transportbench.field.levels.VibrationalLevels;

/**
 * Reads and writes a case's vibrational populations. The file holds the steps from each level to the next, which are
 * small and vary slowly, so that they compress well.
 */
final class LevelCodec {
    private static final String LEVELS = "level_steps";

    private LevelCodec() {}

    static void write(WritableHdfFile hdf, Grid grid, LevelPopulations levels) {
        short[][] steps = levels.steps();
        short[][][] differences = new short[steps.length][grid.rows()][grid.columns()];
        for (int level = 0; level < steps.length; level++) {
            for (int cell = 0; cell < grid.cells(); cell++) {
                differences[level][cell / grid.columns()][cell % grid.columns()] =
                        (short) (steps[level][cell] - (level == 0 ? 0 : steps[level - 1][cell]));
            }
        }
        hdf.putDataset(LEVELS, differences, CaseFile.compressed(steps.length, grid.rows(), grid.columns()));
    }

    static @Nullable LevelPopulations read(HdfFile hdf, Grid grid) {
        if (!hdf.getChildren().containsKey(LEVELS)) {
            return null;
        }
        short[] differences = (short[]) hdf.getDatasetByPath(LEVELS).getDataFlat();
        short[][] steps = new short[VibrationalLevels.COUNT][grid.cells()];
        for (int level = 0; level < steps.length; level++) {
            for (int cell = 0; cell < grid.cells(); cell++) {
                steps[level][cell] =
                        (short) (differences[level * grid.cells() + cell] + (level == 0 ? 0 : steps[level - 1][cell]));
            }
        }
        return new LevelPopulations(steps);
    }
}
