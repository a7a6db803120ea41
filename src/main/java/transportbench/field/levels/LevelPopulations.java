package transportbench.field.levels;

import java.util.List;

/**
 * Each vibrational level's share of the N2 in every cell of a grid. The shares span 30 decades, so they are kept as
 * logarithms in steps of 1/200 of a decade, which is accurate to 0.6%.
 *
 * @param steps −200 log10 of each share, by level and cell
 */
public record LevelPopulations(short[][] steps) {
    private static final int STEPS_PER_DECADE = 200;

    /** The smallest share that is kept. Smaller ones are stored as this one, and mean nothing. */
    public static final double MIN_SHARE = 1e-30;

    /** Rounds the shares of each cell. */
    public static LevelPopulations of(List<double[]> sharesByCell) {
        short[][] steps = new short[VibrationalLevels.COUNT][sharesByCell.size()];
        for (int cell = 0; cell < sharesByCell.size(); cell++) {
            for (int level = 0; level < steps.length; level++) {
                steps[level][cell] = (short) Math.round(-STEPS_PER_DECADE
                        * Math.log10(Math.max(MIN_SHARE, sharesByCell.get(cell)[level])));
            }
        }
        return new LevelPopulations(steps);
    }

    /** Returns a level's share in a cell, or NaN if it is too small to be known. */
    public double share(int level, int cell) {
        double share = Math.pow(10, -(double) steps[level][cell] / STEPS_PER_DECADE);
        return share > 1.001 * MIN_SHARE ? share : Double.NaN;
    }

    /** Returns the share that a level would have on the Boltzmann line through level 0 at a temperature. */
    public double boltzmannShare(int level, int cell, double temperature) {
        return share(0, cell) * Math.exp(-VibrationalLevels.energy(level) / temperature);
    }
}
