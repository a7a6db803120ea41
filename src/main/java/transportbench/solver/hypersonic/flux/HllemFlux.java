package transportbench.solver.hypersonic.flux;

import transportbench.solver.hypersonic.gas.GasColumn;
import transportbench.solver.hypersonic.mesh.FaceLine;

/**
 * Einfeldt's HLLEM approximate Riemann solver.
 *
 * <p>The HLL flux is (S_R F_L − S_L F_R + S_L S_R (U_R − U_L)) / (S_R − S_L), where U holds the conserved variables, F
 * is their flux, and S_L and S_R are the slowest and fastest wave speeds. It is robust, but its dissipation of the
 * entropy and shear waves thickens a boundary layer, so HLLEM adds an antidiffusion term for those two waves. That term
 * is turned off along a shock, where the dissipation prevents the carbuncle instability.
 */
final class HllemFlux {

    /** Roe's averages of the two states. */
    private final double[] u;

    private final double[] v;
    final double[] soundSquared;
    private final double[] density;

    /** The weights of F_L and F_R in the flux. */
    final double[] leftWeight;

    final double[] rightWeight;

    /** The weight of U_L − U_R. */
    final double[] dissipation;

    /** The weight of the entropy and shear waves. */
    final double[] antidiffusion;

    private final double[] roeWeight;

    /** The squared speeds of sound on the two sides. */
    private final double[] leftSound;

    private final double[] rightSound;
    private final double[] soundSpeed;

    /** The velocities along the normal. */
    private final double[] leftNormal;

    private final double[] rightNormal;
    private final double[] normal;
    private final double[] shearWave;
    private final double[] mass;
    private final int length;

    HllemFlux(int length) {
        this.length = length;
        u = new double[length];
        v = new double[length];
        soundSquared = new double[length];
        density = new double[length];
        leftWeight = new double[length];
        rightWeight = new double[length];
        dissipation = new double[length];
        antidiffusion = new double[length];
        roeWeight = new double[length];
        leftSound = new double[length];
        rightSound = new double[length];
        soundSpeed = new double[length];
        leftNormal = new double[length];
        rightNormal = new double[length];
        normal = new double[length];
        shearWave = new double[length];
        mass = new double[length];
    }

    /** Writes the flux of mass, axial momentum, radial momentum and energy per unit area. */
    void compute(FaceLine faces, FaceSide left, FaceSide right, double[][] flux) {
        describeSide(faces, left.face, leftNormal, leftSound);
        describeSide(faces, right.face, rightNormal, rightSound);
        roeAverage(left.face, right.face);
        weigh(left.antidiffusion, right.antidiffusion);
        setAntidiffusion(faces, left.face, right.face, flux);
        addSide(faces, left.face, leftNormal, leftWeight, 1, flux);
        addSide(faces, right.face, rightNormal, rightWeight, -1, flux);
    }

    private void describeSide(FaceLine faces, GasColumn gas, double[] normalVelocity, double[] sound) {
        for (int j = 0; j < length; j++) {
            normalVelocity[j] = gas.u[j] * faces.normalX[j] + gas.v[j] * faces.normalR[j];
        }
        for (int j = 0; j < length; j++) {
            sound[j] = (gas.cvOverR[j] + 1) * gas.pressure[j] / (gas.cvOverR[j] * gas.density[j]);
        }
    }

    private void roeAverage(GasColumn left, GasColumn right) {
        for (int j = 0; j < length; j++) {
            double mean = Math.sqrt(left.density[j] * right.density[j]);
            roeWeight[j] = mean / (left.density[j] + mean);
            density[j] = mean;
        }
        interpolate(left.u, right.u, u);
        interpolate(left.v, right.v, v);
        interpolate(leftNormal, rightNormal, normal);
        interpolate(leftSound, rightSound, soundSquared);
        for (int j = 0; j < length; j++) {
            double du = right.u[j] - left.u[j];
            double dv = right.v[j] - left.v[j];
            soundSquared[j] +=
                    roeWeight[j] * (1 - roeWeight[j]) * (du * du + dv * dv) / (left.cvOverR[j] + right.cvOverR[j]);
        }
    }

    private void interpolate(double[] left, double[] right, double[] into) {
        for (int j = 0; j < length; j++) {
            into[j] = left[j] + roeWeight[j] * (right[j] - left[j]);
        }
    }

    private void weigh(double[] leftFactor, double[] rightFactor) {
        for (int j = 0; j < length; j++) {
            soundSpeed[j] = Math.sqrt(soundSquared[j]);
        }
        for (int j = 0; j < length; j++) {
            double slowest = Math.min(0, Math.min(normal[j] - soundSpeed[j], leftNormal[j] - Math.sqrt(leftSound[j])));
            double fastest =
                    Math.max(0, Math.max(normal[j] + soundSpeed[j], rightNormal[j] + Math.sqrt(rightSound[j])));
            double weight = slowest / (slowest - fastest);
            leftWeight[j] = 1 - weight;
            rightWeight[j] = weight;
            dissipation[j] = fastest * weight;
        }
        for (int j = 0; j < length; j++) {
            antidiffusion[j] = dissipation[j]
                    * Math.min(leftFactor[j], rightFactor[j])
                    * soundSpeed[j]
                    / (soundSpeed[j] + Math.abs(normal[j]));
        }
    }

    private void setAntidiffusion(FaceLine faces, GasColumn left, GasColumn right, double[][] flux) {
        double[] nx = faces.normalX;
        double[] nr = faces.normalR;
        double[] massFlux = flux[FaceFlux.MASS];
        double[] axial = flux[FaceFlux.AXIAL];
        double[] radial = flux[FaceFlux.RADIAL];
        double[] energy = flux[FaceFlux.ENERGY];
        for (int j = 0; j < length; j++) {
            massFlux[j] = antidiffusion[j]
                    * (right.density[j] - left.density[j] - (right.pressure[j] - left.pressure[j]) / soundSquared[j]);
        }
        for (int j = 0; j < length; j++) {
            shearWave[j] = antidiffusion[j]
                    * density[j]
                    * ((right.v[j] - left.v[j]) * nx[j] - (right.u[j] - left.u[j]) * nr[j]);
        }
        for (int j = 0; j < length; j++) {
            double entropy = massFlux[j];
            double shear = shearWave[j];
            axial[j] = entropy * u[j] - shear * nr[j];
            radial[j] = entropy * v[j] + shear * nx[j];
        }
        for (int j = 0; j < length; j++) {
            energy[j] = massFlux[j] * (u[j] * u[j] + v[j] * v[j]) / 2 + shearWave[j] * (v[j] * nx[j] - u[j] * nr[j]);
        }
        // This is the jump in energy that a change of γ causes.
        for (int j = 0; j < length; j++) {
            energy[j] += antidiffusion[j]
                    * (right.pressure[j] + left.pressure[j])
                    / 2
                    * (right.cvOverR[j] - left.cvOverR[j]);
        }
    }

    /** Adds one side's {@code weight * F + sign * dissipation * U} to the flux. */
    private void addSide(
            FaceLine faces, GasColumn gas, double[] normalVelocity, double[] weight, double sign, double[][] flux) {
        double[] massFlux = flux[FaceFlux.MASS];
        double[] axial = flux[FaceFlux.AXIAL];
        double[] radial = flux[FaceFlux.RADIAL];
        double[] energy = flux[FaceFlux.ENERGY];
        for (int j = 0; j < length; j++) {
            double convection = weight[j] * normalVelocity[j];
            double speed = convection + sign * dissipation[j];
            energy[j] += gas.pressure[j] * (speed * gas.cvOverR[j] + convection);
            mass[j] = speed * gas.density[j];
        }
        for (int j = 0; j < length; j++) {
            double pressure = weight[j] * gas.pressure[j];
            double carried = mass[j];
            axial[j] += carried * gas.u[j] + pressure * faces.normalX[j];
            radial[j] += carried * gas.v[j] + pressure * faces.normalR[j];
        }
        for (int j = 0; j < length; j++) {
            double carried = mass[j];
            energy[j] += carried * (gas.u[j] * gas.u[j] + gas.v[j] * gas.v[j]) / 2;
            massFlux[j] += carried;
        }
    }
}
