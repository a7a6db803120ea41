package transportbench.solver.hypersonic.flux;

import transportbench.solver.hypersonic.gas.ColumnMath;
import transportbench.solver.hypersonic.gas.ThermochemistryModel;
import transportbench.solver.hypersonic.mesh.FaceLine;

/** The fluxes through a line of faces, from left to right, with their first-order Jacobians. They include the area. */
public final class FaceFlux {
    /** The positions of the fluxes. The energy excludes what the transported scalars store. */
    public static final int MASS = 0;

    public static final int AXIAL = 1;
    public static final int RADIAL = 2;
    public static final int ENERGY = 3;

    /** The flux of volume, whose balance is the divergence of the velocity. It is zero in an inviscid flow. */
    public static final int VOLUME = 4;

    /** The position of the first transported scalar's flux. */
    public static final int SCALARS = 5;

    /** The fluxes, by position and row. */
    public final double[][] flux;

    /** ∂F/∂W of the left cell, where W is (ρ, u, v, p). Entry {@code 4 * equation + variable} is an array of rows. */
    public final double[][] leftJacobian;

    /** −∂F/∂W of the right cell. */
    public final double[][] rightJacobian;

    /** The mass flow that convects or diffuses a scalar from the left cell to the right cell. */
    public final double[] forward;

    /** The mass flow that does so in the opposite direction. */
    public final double[] backward;

    private final boolean viscous;
    private final HllemFlux hllem;
    private final ViscousFlux viscousFlux;
    private final FluxJacobian jacobian;

    public FaceFlux(ThermochemistryModel gas, boolean viscous, int length) {
        this.viscous = viscous;
        flux = new double[SCALARS + gas.scalarCount()][length];
        leftJacobian = new double[16][length];
        rightJacobian = new double[16][length];
        forward = new double[length];
        backward = new double[length];
        hllem = new HllemFlux(length);
        viscousFlux = new ViscousFlux(gas, length);
        jacobian = new FluxJacobian(hllem, viscousFlux.transport);
    }

    /** Computes the fluxes, and their Jacobians if asked to. */
    public void compute(FaceLine faces, FaceSide left, FaceSide right, boolean linearise) {
        hllem.compute(faces, left, right, flux);
        if (viscous) {
            viscousFlux.addTo(faces, left, right, flux);
        }
        for (int k = 0; k < SCALARS; k++) {
            ColumnMath.multiply(flux[k], faces.area);
        }
        double[] mass = flux[MASS];
        for (int j = 0; j < mass.length; j++) {
            forward[j] = Math.max(0, mass[j]);
            backward[j] = Math.max(0, -mass[j]);
        }
        for (int k = SCALARS; k < flux.length; k++) {
            double[] scalar = flux[k];
            double[] leftValue = left.face.scalars[k - SCALARS];
            double[] rightValue = right.face.scalars[k - SCALARS];
            double[] diffusion = viscousFlux.diffusion[k - SCALARS];
            for (int j = 0; j < scalar.length; j++) {
                scalar[j] = forward[j] * leftValue[j] - backward[j] * rightValue[j] + faces.area[j] * diffusion[j];
            }
        }
        if (linearise) {
            linearise(faces, left, right);
        }
    }

    private void linearise(FaceLine faces, FaceSide left, FaceSide right) {
        jacobian.compute(faces, left, right, leftJacobian, rightJacobian);
        double[] diffusion = viscousFlux.transport.diffusion;
        if (faces.startsOnWall) {
            diffusion[1] = 0;
        }
        for (int j = 0; j < diffusion.length; j++) {
            double conductance = faces.area[j] * faces.acrossNormal[j] * diffusion[j];
            forward[j] += conductance;
            backward[j] += conductance;
        }
    }
}
