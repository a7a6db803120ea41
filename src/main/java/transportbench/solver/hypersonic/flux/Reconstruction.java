package transportbench.solver.hypersonic.flux;

import transportbench.solver.hypersonic.gas.ColumnMath;
import transportbench.solver.hypersonic.gas.GasColumn;
import transportbench.solver.hypersonic.gas.NitrogenTransport;

/**
 * Reconstructs a column's primitive variables on its two faces in one direction, by second-order MUSCL with van Albada's
 * limiter. The slopes fall to zero inside a strong shock, where any limiter would otherwise keep switching, and the
 * shock would never come to rest.
 */
final class Reconstruction {
    /** The relative change between cells below which the limiter fades out, so that smooth extrema are not clipped. */
    private static final double SMOOTH_CHANGE = 0.05;

    /** The pressure ratios across a cell at which its slopes start to fall, and at which they vanish. */
    private static final double FLATTENING_ONSET = 1.5;

    private static final double FULL_FLATTENING = 4;

    /** The pressure ratios along a face at which HLLEM starts to turn into HLL, and at which it has done so. */
    private static final double HLL_ONSET = 2;

    private static final double FULL_HLL = 4;

    /** The sides that the column presents to the faces behind it and ahead of it. */
    final FaceSide backward;

    final FaceSide forward;

    private final double[] flattening;
    private final double[] threshold;
    private final double[] halfSlope;

    Reconstruction(int scalarCount, NitrogenTransport transport) {
        int length = transport.viscosity.length;
        flattening = new double[length];
        threshold = new double[length];
        halfSlope = new double[length];
        GasColumn along = new GasColumn(scalarCount, length);
        double[] antidiffusion = new double[length];
        backward = new FaceSide(along, new GasColumn(scalarCount, length), along, transport, antidiffusion);
        forward = new FaceSide(along, new GasColumn(scalarCount, length), along, transport, antidiffusion);
    }

    /** Reconstructs the variables from the cells' neighbours in this direction. */
    void reconstruct(GasColumn behind, GasColumn cells, GasColumn ahead) {
        backward.centre = cells;
        forward.centre = cells;
        shockSensor(behind.pressure, ahead.pressure, FLATTENING_ONSET, FULL_FLATTENING, flattening);
        for (int j = 0; j < cells.length; j++) {
            threshold[j] = SMOOTH_CHANGE * SMOOTH_CHANGE * cells.pressure[j] / cells.density[j];
        }
        extrapolate(GasColumn.U, behind, cells, ahead);
        extrapolate(GasColumn.V, behind, cells, ahead);
        extrapolatePositive(GasColumn.DENSITY, behind, cells, ahead);
        extrapolatePositive(GasColumn.PRESSURE, behind, cells, ahead);
        for (int k = GasColumn.SCALARS; k < cells.variables.length; k++) {
            extrapolatePositive(k, behind, cells, ahead);
        }
        // The ratio c_v / R changes too little to need a slope.
        System.arraycopy(cells.cvOverR, 0, backward.face.cvOverR, 0, cells.length);
        System.arraycopy(cells.cvOverR, 0, forward.face.cvOverR, 0, cells.length);
    }

    /** Computes what depends on the cells' neighbours in the other direction, which runs along the faces. */
    void differenceAlongFaces(GasColumn before, GasColumn cells, GasColumn after) {
        GasColumn along = forward.along;
        ColumnMath.subtract(after.u, before.u, along.u);
        ColumnMath.subtract(after.v, before.v, along.v);
        for (int k = GasColumn.TEMPERATURE; k < cells.variables.length; k++) {
            ColumnMath.subtract(after.variables[k], before.variables[k], along.variables[k]);
        }
        double[] factor = forward.antidiffusion;
        shockSensor(before.pressure, after.pressure, HLL_ONSET, FULL_HLL, factor);
        // The weight min(1, γ M²) keeps HLL's dissipation out of the slow gas beneath the foot of a shock.
        for (int j = 0; j < factor.length; j++) {
            double speedSquared = cells.u[j] * cells.u[j] + cells.v[j] * cells.v[j];
            factor[j] = 1 - factor[j] * Math.min(1, cells.density[j] * speedSquared / cells.pressure[j]);
        }
    }

    /** Writes a value that rises smoothly from 0 to 1 as the ratio of two pressures rises from one bound to the other. */
    private static void shockSensor(double[] one, double[] other, double onset, double full, double[] into) {
        double perRatio = 1 / (full - onset);
        for (int j = 0; j < into.length; j++) {
            double ratio = Math.max(one[j], other[j]) / Math.min(one[j], other[j]);
            double fraction = Math.max(0, Math.min(1, (ratio - onset) * perRatio));
            into[j] = fraction * fraction * (3 - 2 * fraction);
        }
    }

    private void extrapolatePositive(int variable, GasColumn behind, GasColumn cells, GasColumn ahead) {
        double[] values = cells.variables[variable];
        for (int j = 0; j < values.length; j++) {
            threshold[j] = SMOOTH_CHANGE * SMOOTH_CHANGE * values[j] * values[j];
        }
        extrapolate(variable, behind, cells, ahead);
    }

    private void extrapolate(int variable, GasColumn behind, GasColumn cells, GasColumn ahead) {
        double[] before = behind.variables[variable];
        double[] values = cells.variables[variable];
        double[] after = ahead.variables[variable];
        for (int j = 0; j < values.length; j++) {
            double back = values[j] - before[j];
            double front = after[j] - values[j];
            halfSlope[j] = Math.max(0, back * front + threshold[j])
                    * (back + front)
                    / (2 * (back * back + front * front + 2 * threshold[j]));
        }
        double[] backFace = backward.face.variables[variable];
        double[] frontFace = forward.face.variables[variable];
        for (int j = 0; j < values.length; j++) {
            double value = values[j];
            double change = (1 - flattening[j]) * halfSlope[j];
            backFace[j] = value - change;
            frontFace[j] = value + change;
        }
    }
}
