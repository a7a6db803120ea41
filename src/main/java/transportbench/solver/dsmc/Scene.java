package transportbench.solver.dsmc;

import transportbench.field.Bounds;
import transportbench.field.Grid;
import transportbench.field.Outline;

/**
 * A body with a diffuse wall in a uniform stream along x, which enters through every outer edge of the grid. SI units.
 *
 * @param temperature the freestream's
 * @param symmetric whether the body and the grid are symmetric about y = 0, so that the upper half is enough
 */
public record Scene(
        Gas gas,
        double numberDensity,
        double speed,
        double temperature,
        Outline body,
        double wallTemperature,
        Grid grid,
        boolean symmetric) {
    /** The part of the grid that is simulated. */
    Grid simulated() {
        Bounds all = grid.bounds();
        return symmetric
                ? new Grid(grid.rows() / 2, grid.columns(), new Bounds(all.left(), all.right(), 0, all.top()))
                : grid;
    }

    /** The freestream's mean free path over the body's length. */
    public double knudsen() {
        return meanFreePath() / body.bounds().width();
    }

    double meanFreePath() {
        return gas.meanFreePath(numberDensity, temperature);
    }

    /** A speed that few freestream molecules much exceed. */
    double briskSpeed() {
        return speed + gas.mostProbableSpeed(temperature);
    }

    /** The time that the stream takes to cross the grid; in a slow stream, that its molecules take. */
    double crossingTime() {
        return grid.bounds().width() / Math.max(speed, gas.mostProbableSpeed(temperature));
    }

    /** The freestream's dynamic pressure times the body's length, which a force coefficient is relative to. */
    double referenceForce() {
        return numberDensity * gas.mass() * speed * speed / 2 * body.bounds().width();
    }
}
