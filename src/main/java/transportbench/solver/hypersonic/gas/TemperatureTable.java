package transportbench.solver.hypersonic.gas;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * Tabulates expensive functions of temperature from 4 K to 40,000 K, and interpolates them linearly. Outside that range
 * it returns the end values.
 */
final class TemperatureTable {
    private static final double STEP = 4;
    private static final int ROWS = 10_000;

    private final int functionCount;
    private final double[] values;

    TemperatureTable(DoubleUnaryOperator... functions) {
        functionCount = functions.length;
        values = new double[(ROWS + 1) * functionCount];
        Arrays.setAll(
                values, k -> functions[k % functionCount].applyAsDouble(STEP * (1 + Math.floorDiv(k, functionCount))));
    }

    /** Returns the fractional row of a temperature. */
    static double position(double temperature) {
        double position = temperature / STEP - 1;
        return position > 0 ? (position < ROWS - 1 ? position : ROWS - 1) : 0;
    }

    /** Returns a function's value at a {@link #position}. */
    double at(int function, double position) {
        int row = (int) position;
        double below = values[row * functionCount + function];
        return below + (position - row) * (values[(row + 1) * functionCount + function] - below);
    }
}
