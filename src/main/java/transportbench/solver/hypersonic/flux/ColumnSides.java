package transportbench.solver.hypersonic.flux;

import transportbench.solver.hypersonic.gas.ColumnMath;
import transportbench.solver.hypersonic.gas.GasColumn;
import transportbench.solver.hypersonic.gas.NitrogenTransport;
import transportbench.solver.hypersonic.mesh.FaceLine;

/** The sides that a column of cells presents to its four lines of faces. */
public final class ColumnSides {
    private final NitrogenTransport transport;
    private final Reconstruction streamwise;
    private final Reconstruction wallNormal;
    private final GasColumn below;
    private final GasColumn above;

    /** The outer sides of the cells, shifted so that each has the row of the face above it. */
    private final FaceSide inner;

    public ColumnSides(int scalarCount, int length) {
        transport = new NitrogenTransport(length);
        streamwise = new Reconstruction(scalarCount, transport);
        wallNormal = new Reconstruction(scalarCount, transport);
        below = new GasColumn(scalarCount, length);
        above = new GasColumn(scalarCount, length);
        inner = new FaceSide(
                below,
                new GasColumn(scalarCount, length),
                new GasColumn(scalarCount, length),
                new NitrogenTransport(length),
                new double[length]);
    }

    /** Prepares the two streamwise sides of a column. Its ghost cells must be filled. */
    public void prepareStreamwise(GasColumn upstream, GasColumn cells, GasColumn downstream) {
        transport.set(0, (cells.temperature[0] + cells.temperature[1]) / 2, cells.atoms[0]);
        for (int j = 1; j < cells.length; j++) {
            transport.set(j, cells.temperature[j], cells.atoms[j]);
        }
        ColumnMath.copyFromBelow(cells.variables, below.variables);
        ColumnMath.copyFromAbove(cells.variables, above.variables);
        streamwise.reconstruct(upstream, cells, downstream);
        streamwise.differenceAlongFaces(below, cells, above);
    }

    /** Prepares the two wall-normal sides of the column that {@link #prepareStreamwise} was last given. */
    public void prepareWallNormal(GasColumn upstream, GasColumn cells, GasColumn downstream, FaceLine faces) {
        wallNormal.reconstruct(below, cells, above);
        wallNormal.differenceAlongFaces(upstream, cells, downstream);
        FaceSide outward = wallNormal.forward;
        GasColumn inward = wallNormal.backward.face;
        // The wall's ghost cell is not a physical state, and its density may even be negative.
        inward.density[1] = cells.density[1];
        outward.face.density[1] = cells.density[1];

        ColumnMath.copyFromBelow(outward.face.variables, inner.face.variables);
        ColumnMath.copyFromBelow(outward.along.variables, inner.along.variables);
        ColumnMath.copyFromBelow(transport.coefficients, inner.transport.coefficients);
        System.arraycopy(outward.antidiffusion, 0, inner.antidiffusion, 1, cells.length - 1);

        // Against its mirror image, the gas at the wall has no inviscid flux but the pressure's.
        for (int k = 0; k < inward.variables.length; k++) {
            inner.face.variables[k][1] = inward.variables[k][1];
        }
        double normalVelocity = inward.u[1] * faces.normalX[1] + inward.v[1] * faces.normalR[1];
        inner.face.u[1] -= 2 * normalVelocity * faces.normalX[1];
        inner.face.v[1] -= 2 * normalVelocity * faces.normalR[1];
        inner.antidiffusion[1] = 0;
    }

    /** Returns the right side of the column's upstream faces. */
    public FaceSide upstream() {
        return streamwise.backward;
    }

    /** Returns the left side of the column's downstream faces. */
    public FaceSide downstream() {
        return streamwise.forward;
    }

    /** Returns the left side of the faces between the column's rows. */
    public FaceSide inner() {
        return inner;
    }

    /** Returns the right side of the faces between the column's rows. */
    public FaceSide outer() {
        return wallNormal.backward;
    }

    /** Returns each cell's viscosity, in Pa s. */
    public double[] viscosity() {
        return transport.viscosity;
    }
}
