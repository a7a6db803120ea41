package transportbench.solver.dvm;

import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import transportbench.field.FlowCase;
import transportbench.field.MomentAccumulator;

/**
 * Performs one source iteration on one velocity grid: the state determines the collision term, and a transport sweep
 * gives the next state.
 *
 * <p>A state holds ρ, ρu, ρv and ρE for each cell, followed by the density that each wall face emits.
 */
final class SourceIteration {
    private static final double VISCOSITY_EXPONENT = 0.81;
    private static final int VALUES_PER_CELL = 4;

    private final CavitySolver.Settings settings;
    private final int cells;
    private final double referenceViscosity;
    private final TransportSweep sweep;
    /** The mass flux that a wall emits at unit density, integrated with the sweep's own quadrature. */
    private final double unitDensityFlux;

    private final double[] fixedValues;

    /** @param fixedValues the leading values of the state, if they are known; the iteration holds them fixed */
    SourceIteration(CavitySolver.Settings settings, VelocityGrid velocities, double knudsen, double[] fixedValues) {
        this.fixedValues = fixedValues;
        this.settings = settings;
        this.cells = settings.cellsPerSide() * settings.cellsPerSide();
        this.referenceViscosity = 5 * Math.sqrt(Math.PI) * knudsen / 16;
        this.sweep = new TransportSweep(settings.cellsPerSide(), velocities, settings.order());
        double[] wallGaussian = velocities.gaussian(1, 0, 1);
        this.unitDensityFlux = IntStream.range(0, wallGaussian.length)
                .mapToDouble(a -> velocities.speed(a) * wallGaussian[a])
                .sum();
    }

    /** Returns the cells' part of the state, taken from a flow's fields. */
    static double[] conserved(FlowCase flow) {
        List<float[]> fields = CavitySolver.CONSERVED.stream().map(flow::values).toList();
        double[] state = new double[VALUES_PER_CELL * flow.domain().grid().cells()];
        Arrays.setAll(state, k -> fields.get(k % VALUES_PER_CELL)[k / VALUES_PER_CELL]);
        return state;
    }

    double[] atRest() {
        double[] gas = {1, 0, 0, 0.75};
        double[] state = new double[VALUES_PER_CELL * cells + 4 * settings.cellsPerSide()];
        Arrays.setAll(state, k -> k < VALUES_PER_CELL * cells ? gas[k % VALUES_PER_CELL] : 1);
        return withFixedValues(state);
    }

    /** Returns a state with those values in its cells, in which the walls emit gas of the mean density. */
    double[] withCells(List<double[]> fields) {
        double[] state = atRest();
        IntStream.range(0, VALUES_PER_CELL * cells)
                .forEach(k -> state[k] = fields.get(k % VALUES_PER_CELL)[k / VALUES_PER_CELL]);
        return state;
    }

    double[] next(double[] state) {
        return next(state, sweep(state, TransportSweep.Observer.NONE));
    }

    TransportSweep.Result sweep(double[] state, TransportSweep.Observer observer) {
        Maxwellian[] equilibrium = new Maxwellian[cells];
        double[] collisionFrequency = new double[cells];
        for (int cell = 0; cell < cells; cell++) {
            int k = VALUES_PER_CELL * cell;
            Maxwellian gas = Maxwellian.ofConserved(state[k], state[k + 1], state[k + 2], state[k + 3]);
            equilibrium[cell] = gas;
            // The BGK collision frequency is ν = p / μ, with p = ρ T / 2 and μ = μ_ref T^ω.
            collisionFrequency[cell] =
                    gas.density() * Math.pow(gas.temperature(), 1 - VISCOSITY_EXPONENT) / (2 * referenceViscosity);
        }
        Maxwellian[] walls = new Maxwellian[4 * settings.cellsPerSide()];
        forEachFace((side, face) -> walls[face] = new Maxwellian(
                state[VALUES_PER_CELL * cells + face], side == CavityWall.TOP ? settings.lidSpeed() : 0, 0, 1));
        return sweep.solve(new TransportSweep.Sources(equilibrium, collisionFrequency, walls), observer);
    }

    /**
     * Returns the state after a sweep. The steady equations leave the total mass free, so the mean density is rescaled
     * to 1.
     */
    double[] next(double[] state, TransportSweep.Result result) {
        double[] next = new double[state.length];
        double scale = cells
                / Arrays.stream(result.cells())
                        .mapToDouble(moments -> moments.mass)
                        .sum();
        for (int cell = 0; cell < cells; cell++) {
            MomentAccumulator moments = result.cells()[cell];
            int k = VALUES_PER_CELL * cell;
            next[k] = scale * moments.mass;
            next[k + 1] = scale * moments.momentumX;
            next[k + 2] = scale * moments.momentumY;
            next[k + 3] = scale * moments.energy;
        }
        // A diffuse wall re-emits all the mass that it receives, so its emission rises by the net flux into it.
        forEachFace((side, face) -> next[VALUES_PER_CELL * cells + face] = scale
                * (state[VALUES_PER_CELL * cells + face]
                        + result.walls()[face].massFlux(side.normalX, side.normalY) / unitDensityFlux));
        return withFixedValues(next);
    }

    private double[] withFixedValues(double[] state) {
        System.arraycopy(fixedValues, 0, state, 0, fixedValues.length);
        return state;
    }

    private void forEachFace(ObjIntConsumer<CavityWall> action) {
        for (CavityWall side : CavityWall.values()) {
            for (int along = 0; along < settings.cellsPerSide(); along++) {
                action.accept(side, side.face(along, settings.cellsPerSide()));
            }
        }
    }
}
