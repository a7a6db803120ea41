package transportbench.solver.dsmc;

import transportbench.field.Grid;

/**
 * How finely a flow is resolved, and for how long it is sampled.
 *
 * @param particlesPerCell the least in a freestream cell of the grid
 * @param spacing the most between particles, in local mean free paths; half of it holds near the wall
 * @param step the longest time step, in local collision times
 * @param crossings the sampling time at the least number of particles, in times that the stream takes to cross the grid
 */
public record Resolution(double particlesPerCell, double spacing, double step, double crossings) {
    public static final Resolution DRAFT = new Resolution(3, 1.4, 0.8, 2);
    public static final Resolution STANDARD = new Resolution(16, 0.6, 0.4, 10);
    /** Four times the samples, for half the noise. */
    public static final Resolution FINE = new Resolution(32, 0.42, 0.4, 20);
    /** The particles in a freestream cell: more than the least where the mean free path is short. */
    double particlesPerCell(Scene scene) {
        Grid grid = scene.grid();
        return Math.max(
                particlesPerCell, grid.cellWidth() * grid.cellHeight() / Math.pow(spacing * scene.meanFreePath(), 2));
    }

    /** The freestream's time step, in which a molecule also crosses no more than about one cell. */
    double timeStep(Scene scene) {
        return Math.min(
                step * scene.gas().collisionTime(scene.numberDensity(), scene.temperature()),
                Math.min(scene.grid().cellWidth(), scene.grid().cellHeight()) / scene.briskSpeed());
    }
}
