package transportbench.solver.hypersonic.gas;

import java.util.Arrays;

/** The primitive variables in a column of cells, in SI units. Each variable is an array with a value for each row. */
public final class GasColumn {
    /** The positions of the variables in {@link #variables}, and in the state of a single cell. */
    public static final int DENSITY = 0;

    public static final int U = 1;
    public static final int V = 2;
    public static final int PRESSURE = 3;
    public static final int CV_OVER_R = 4;
    public static final int TEMPERATURE = 5;

    /** The position of the first transported scalar, which is the mass fraction of atoms. */
    public static final int SCALARS = 6;

    public final double[][] variables;
    public final double[] density;

    /** The axial velocity. */
    public final double[] u;

    /** The radial velocity. */
    public final double[] v;

    public final double[] pressure;

    /** The ratio c_v / R = 1 / (γ − 1), for translation and rotation. */
    public final double[] cvOverR;

    public final double[] temperature;
    public final double[] atoms;

    /** The {@link ThermochemistryModel}'s transported scalars. */
    public final double[][] scalars;

    public final int length;

    public GasColumn(int scalarCount, int length) {
        this.length = length;
        variables = new double[SCALARS + scalarCount][length];
        density = variables[DENSITY];
        u = variables[U];
        v = variables[V];
        pressure = variables[PRESSURE];
        cvOverR = variables[CV_OVER_R];
        temperature = variables[TEMPERATURE];
        atoms = variables[SCALARS];
        scalars = Arrays.copyOfRange(variables, SCALARS, variables.length);
    }

    /** Returns a copy of one cell's variables. */
    public double[] state(int row) {
        return Arrays.stream(variables).mapToDouble(values -> values[row]).toArray();
    }

    public void setState(int row, double[] state) {
        for (int k = 0; k < state.length; k++) {
            variables[k][row] = state[k];
        }
    }

    /** Updates c_v / R and the temperature from the density, the pressure and the atoms. */
    public void updateDerived() {
        for (int j = 0; j < length; j++) {
            cvOverR[j] = Nitrogen.cvOverR(atoms[j]);
            temperature[j] = pressure[j] / (density[j] * Nitrogen.gasConstant(atoms[j]));
        }
    }

    /** Returns the squared frozen speed of sound, γ p / ρ. */
    public double soundSpeedSquared(int row) {
        return (cvOverR[row] + 1) * pressure[row] / (cvOverR[row] * density[row]);
    }
}
