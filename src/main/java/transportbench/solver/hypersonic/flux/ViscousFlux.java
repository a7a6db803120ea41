package transportbench.solver.hypersonic.flux;

import transportbench.solver.hypersonic.gas.ColumnMath;
import transportbench.solver.hypersonic.gas.GasColumn;
import transportbench.solver.hypersonic.gas.Nitrogen;
import transportbench.solver.hypersonic.gas.NitrogenTransport;
import transportbench.solver.hypersonic.gas.ThermochemistryModel;
import transportbench.solver.hypersonic.mesh.FaceLine;

/** Computes viscous stress, heat conduction and scalar diffusion, from the full gradients on a line of faces. */
final class ViscousFlux {
    /** The transport coefficients on the faces. */
    final NitrogenTransport transport;

    /** Each scalar's diffusive flux per unit area. */
    final double[][] diffusion;

    private final ThermochemistryModel gas;
    private final int length;
    private final double[][] scalarGradients;
    private final double[] u;
    private final double[] v;
    private final double[] dudx;
    private final double[] dudr;
    private final double[] dvdx;
    private final double[] dvdr;

    /** The normal stress of the dilatation per unit viscosity, −(2/3) ∇·u. */
    private final double[] dilatation;

    /** The components of the stress on a face. */
    private final double[] axialStress;

    private final double[] radialStress;
    private final double[] temperatureGradient;

    ViscousFlux(ThermochemistryModel gas, int length) {
        this.gas = gas;
        this.length = length;
        transport = new NitrogenTransport(length);
        diffusion = new double[gas.scalarCount()][length];
        scalarGradients = new double[gas.scalarCount()][length];
        u = new double[length];
        v = new double[length];
        dudx = new double[length];
        dudr = new double[length];
        dvdx = new double[length];
        dvdr = new double[length];
        dilatation = new double[length];
        axialStress = new double[length];
        radialStress = new double[length];
        temperatureGradient = new double[length];
    }

    /** Adds the viscous fluxes of momentum and energy per unit area, and sets the flux of volume. */
    void addTo(FaceLine faces, FaceSide left, FaceSide right, double[][] flux) {
        for (int k = 0; k < transport.coefficients.length; k++) {
            ColumnMath.average(
                    left.transport.coefficients[k], right.transport.coefficients[k], transport.coefficients[k]);
        }
        ColumnMath.average(left.centre.u, right.centre.u, u);
        ColumnMath.average(left.centre.v, right.centre.v, v);
        computeStress(faces, left, right);
        derivative(faces.acrossNormal, faces.alongNormal, left, right, GasColumn.TEMPERATURE, temperatureGradient);
        for (int k = 0; k < scalarGradients.length; k++) {
            derivative(faces.acrossNormal, faces.alongNormal, left, right, GasColumn.SCALARS + k, scalarGradients[k]);
        }
        gas.diffusionFluxes(left.centre, right.centre, transport, scalarGradients, diffusion);

        ColumnMath.subtract(flux[FaceFlux.AXIAL], axialStress, flux[FaceFlux.AXIAL]);
        ColumnMath.subtract(flux[FaceFlux.RADIAL], radialStress, flux[FaceFlux.RADIAL]);
        double[] energy = flux[FaceFlux.ENERGY];
        for (int j = 0; j < length; j++) {
            energy[j] -=
                    transport.conductivity[j] * temperatureGradient[j] + u[j] * axialStress[j] + v[j] * radialStress[j];
        }
        // Atoms have a c_p of 5 R, and the molecules that diffuse against them have 3.5 R.
        double[] atoms = diffusion[0];
        for (int j = 0; j < length; j++) {
            energy[j] += (5 - 3.5)
                    * Nitrogen.GAS_CONSTANT
                    / 2
                    * (left.centre.temperature[j] + right.centre.temperature[j])
                    * atoms[j];
        }
        double[] volume = flux[FaceFlux.VOLUME];
        for (int j = 0; j < length; j++) {
            volume[j] = u[j] * faces.normalX[j] + v[j] * faces.normalR[j];
        }
    }

    private void computeStress(FaceLine faces, FaceSide left, FaceSide right) {
        derivative(faces.acrossX, faces.alongX, left, right, GasColumn.U, dudx);
        derivative(faces.acrossR, faces.alongR, left, right, GasColumn.U, dudr);
        derivative(faces.acrossX, faces.alongX, left, right, GasColumn.V, dvdx);
        derivative(faces.acrossR, faces.alongR, left, right, GasColumn.V, dvdr);
        double[] nx = faces.normalX;
        double[] nr = faces.normalR;
        for (int j = 0; j < length; j++) {
            dilatation[j] = -2 / 3.0 * (dudx[j] + dvdr[j] + v[j] * faces.inverseRadius[j]);
        }
        for (int j = 0; j < length; j++) {
            axialStress[j] =
                    transport.viscosity[j] * ((2 * dudx[j] + dilatation[j]) * nx[j] + (dudr[j] + dvdx[j]) * nr[j]);
        }
        for (int j = 0; j < length; j++) {
            radialStress[j] =
                    transport.viscosity[j] * ((dudr[j] + dvdx[j]) * nx[j] + (2 * dvdr[j] + dilatation[j]) * nr[j]);
        }
    }

    /** Writes a variable's derivative in the direction to which the two metrics belong. */
    private static void derivative(
            double[] across, double[] along, FaceSide left, FaceSide right, int variable, double[] into) {
        double[] leftValue = left.centre.variables[variable];
        double[] rightValue = right.centre.variables[variable];
        double[] leftAlong = left.along.variables[variable];
        double[] rightAlong = right.along.variables[variable];
        for (int j = 0; j < into.length; j++) {
            into[j] = across[j] * (rightValue[j] - leftValue[j]) + along[j] * (leftAlong[j] + rightAlong[j]);
        }
    }
}
