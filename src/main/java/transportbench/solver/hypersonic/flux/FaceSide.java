package transportbench.solver.hypersonic.flux;

import transportbench.solver.hypersonic.gas.GasColumn;
import transportbench.solver.hypersonic.gas.NitrogenTransport;

/** All that the fluxes through a line of faces need from the cells on one side of it. */
public final class FaceSide {
    /** The state at the cells' centres. */
    GasColumn centre;

    /** The state that is reconstructed on the faces. It has no temperature. */
    final GasColumn face;

    /** The central differences along the faces. Only the velocity, the temperature and the scalars have them. */
    final GasColumn along;

    final NitrogenTransport transport;

    /** The HLLEM antidiffusion factor. It is below 1 where the faces cross a shock. */
    final double[] antidiffusion;

    FaceSide(GasColumn centre, GasColumn face, GasColumn along, NitrogenTransport transport, double[] antidiffusion) {
        this.centre = centre;
        this.face = face;
        this.along = along;
        this.transport = transport;
        this.antidiffusion = antidiffusion;
    }
}
