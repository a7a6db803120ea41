package transportbench.solver.hypersonic.flux;

import transportbench.solver.hypersonic.gas.GasColumn;
import transportbench.solver.hypersonic.gas.NitrogenTransport;
import transportbench.solver.hypersonic.mesh.FaceLine;

/**
 * Differentiates the flux by the primitive variables (ρ, u, v, p) of the cells on either side. The slopes, the wave
 * speeds and the transport coefficients are frozen, and the viscous terms use the thin-layer approximation.
 *
 * <p>Each side's antidiffusion uses that side's own state, so that it cancels HLL's dissipation exactly. With Roe's
 * average, the lighter side of a cold wall's boundary layer would get a negative viscosity.
 */
final class FluxJacobian {
    private final HllemFlux hllem;
    private final NitrogenTransport transport;
    private final int length;

    /** These four include the area, and hold for both sides. */
    private final double[] antidiffusion;

    private final double[] entropyPerPressure;
    private final double[] friction;
    private final double[] conduction;

    /** The rest belong to one side at a time. Its F has this weight, times the normal and the area. */
    private final double[] weightX;

    private final double[] weightR;
    private final double[] convection;
    private final double[] speed;
    private final double[] kinetic;
    private final double[] enthalpy;

    /** The symmetric tensor of the momentum flow per unit of velocity, from convection, friction and the shear wave. */
    private final double[] xx;

    private final double[] xr;
    private final double[] rr;

    FluxJacobian(HllemFlux hllem, NitrogenTransport transport) {
        this.hllem = hllem;
        this.transport = transport;
        length = transport.viscosity.length;
        antidiffusion = new double[length];
        entropyPerPressure = new double[length];
        friction = new double[length];
        conduction = new double[length];
        weightX = new double[length];
        weightR = new double[length];
        convection = new double[length];
        speed = new double[length];
        kinetic = new double[length];
        enthalpy = new double[length];
        xx = new double[length];
        xr = new double[length];
        rr = new double[length];
    }

    /** Writes ∂F/∂W of the left cells, and −∂F/∂W of the right cells. Both have the same dissipative terms. */
    void compute(FaceLine faces, FaceSide left, FaceSide right, double[][] ofLeft, double[][] ofRight) {
        for (int j = 0; j < length; j++) {
            double weight = faces.area[j] * hllem.antidiffusion[j];
            entropyPerPressure[j] = weight / hllem.soundSquared[j];
            antidiffusion[j] = weight;
        }
        for (int j = 0; j < length; j++) {
            double areaOverDistance = faces.area[j] * faces.acrossNormal[j];
            friction[j] = areaOverDistance * transport.viscosity[j];
            conduction[j] = areaOverDistance * transport.conductivity[j];
        }
        setSide(faces, left, hllem.leftWeight, 1, ofLeft);
        setSide(faces, right, hllem.rightWeight, -1, ofRight);
        if (faces.startsOnWall) {
            setWall(faces, right.centre, ofLeft, ofRight);
        }
    }

    private void setSide(FaceLine faces, FaceSide side, double[] weight, double sign, double[][] jacobian) {
        GasColumn gas = side.face;
        for (int j = 0; j < length; j++) {
            double signedWeight = sign * faces.area[j] * weight[j];
            weightX[j] = signedWeight * faces.normalX[j];
            weightR[j] = signedWeight * faces.normalR[j];
        }
        for (int j = 0; j < length; j++) {
            double carried = weightX[j] * gas.u[j] + weightR[j] * gas.v[j];
            speed[j] = carried + faces.area[j] * hllem.dissipation[j];
            convection[j] = carried;
        }
        for (int j = 0; j < length; j++) {
            double energy = (gas.u[j] * gas.u[j] + gas.v[j] * gas.v[j]) / 2;
            enthalpy[j] = (gas.cvOverR[j] + 1) * gas.pressure[j] + gas.density[j] * energy;
            kinetic[j] = energy;
        }
        for (int j = 0; j < length; j++) {
            double tangential = friction[j] + gas.density[j] * (speed[j] - antidiffusion[j]);
            double normalExcess = friction[j] * (1 / 3.0) + gas.density[j] * antidiffusion[j];
            double nx = faces.normalX[j];
            double nr = faces.normalR[j];
            xx[j] = tangential + normalExcess * nx * nx;
            xr[j] = normalExcess * nx * nr;
            rr[j] = tangential + normalExcess * nr * nr;
        }
        setDensityColumn(gas, jacobian);
        setVelocityColumn(gas, weightX, xx, xr, GasColumn.U, jacobian);
        setVelocityColumn(gas, weightR, xr, rr, GasColumn.V, jacobian);
        setPressureColumn(gas, jacobian);
        addConduction(side.centre, jacobian[12], jacobian[15]);
    }

    private void addConduction(GasColumn cells, double[] byDensity, double[] byPressure) {
        for (int j = 0; j < length; j++) {
            double heat = conduction[j] * cells.temperature[j];
            byDensity[j] -= heat / cells.density[j];
            byPressure[j] += heat / cells.pressure[j];
        }
    }

    private void setDensityColumn(GasColumn gas, double[][] jacobian) {
        double[] mass = jacobian[0];
        double[] axial = jacobian[4];
        double[] radial = jacobian[8];
        double[] energy = jacobian[12];
        for (int j = 0; j < length; j++) {
            double carried = speed[j] - antidiffusion[j];
            axial[j] = carried * gas.u[j];
            radial[j] = carried * gas.v[j];
            energy[j] = carried * kinetic[j];
            mass[j] = carried;
        }
    }

    private void setVelocityColumn(
            GasColumn gas, double[] weight, double[] toAxial, double[] toRadial, int component, double[][] jacobian) {
        double[] mass = jacobian[component];
        double[] axial = jacobian[4 + component];
        double[] radial = jacobian[8 + component];
        double[] energy = jacobian[12 + component];
        for (int j = 0; j < length; j++) {
            double massFlow = gas.density[j] * weight[j];
            axial[j] = massFlow * gas.u[j] + toAxial[j];
            radial[j] = massFlow * gas.v[j] + toRadial[j];
            mass[j] = massFlow;
        }
        for (int j = 0; j < length; j++) {
            energy[j] = weight[j] * enthalpy[j] + gas.u[j] * toAxial[j] + gas.v[j] * toRadial[j];
        }
    }

    private void setPressureColumn(GasColumn gas, double[][] jacobian) {
        System.arraycopy(entropyPerPressure, 0, jacobian[3], 0, length);
        double[] axial = jacobian[7];
        double[] radial = jacobian[11];
        double[] energy = jacobian[15];
        for (int j = 0; j < length; j++) {
            double wave = entropyPerPressure[j];
            axial[j] = weightX[j] + wave * gas.u[j];
            radial[j] = weightR[j] + wave * gas.v[j];
        }
        for (int j = 0; j < length; j++) {
            energy[j] = speed[j] * gas.cvOverR[j] + convection[j] + entropyPerPressure[j] * kinetic[j];
        }
    }

    /**
     * Sets the wall's face, on which the pressure p − ρ a u_n acts. The ghost cell changes oppositely to its neighbour,
     * which doubles the friction and the conduction.
     */
    private void setWall(FaceLine faces, GasColumn gas, double[][] ofLeft, double[][] ofRight) {
        double area = faces.area[1];
        double nx = faces.normalX[1];
        double nr = faces.normalR[1];
        double tangential = 2 * friction[1];
        double normal = tangential / 3 + area * gas.density[1] * Math.sqrt(gas.soundSpeedSquared(1));
        double heat = 2 * conduction[1] * gas.temperature[1];
        double[][] entries = {
            {0, 0, 0, 0},
            {0, tangential + normal * nx * nx, normal * nx * nr, -area * nx},
            {0, normal * nx * nr, tangential + normal * nr * nr, -area * nr},
            {-heat / gas.density[1], 0, 0, heat / gas.pressure[1]}
        };
        for (int k = 0; k < ofRight.length; k++) {
            ofLeft[k][1] = 0;
            ofRight[k][1] = entries[k / 4][k % 4];
        }
    }
}
