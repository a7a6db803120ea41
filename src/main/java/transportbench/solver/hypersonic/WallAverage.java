package transportbench.solver.hypersonic;

import java.util.Arrays;
import java.util.stream.IntStream;
import transportbench.base.Checkpoint;

/** Averages the wall loads over samples, and measures how much the pressure fluctuates among them. */
final class WallAverage {
    private static final String KEY = "wall_sums";

    private final WallFluxes faces;

    /** The sums of the pressure, the shear, the heat flux and the squared pressure on each face, and the count. */
    private final double[][] sums;

    WallAverage(WallFluxes faces) {
        this.faces = faces;
        int count = faces.x().length;
        sums = new double[][] {new double[count], new double[count], new double[count], new double[count], {0}};
    }

    void restore(Checkpoint.Snapshot saved) {
        saved.copyInto(KEY, sums);
    }

    void save(Checkpoint.Snapshot into) {
        into.putRows(KEY, sums);
    }

    void add(WallFluxes loads) {
        for (int i = 0; i < faces.x().length; i++) {
            sums[0][i] += loads.pressure()[i];
            sums[1][i] += loads.shear()[i];
            sums[2][i] += loads.heatFlux()[i];
            sums[3][i] += loads.pressure()[i] * loads.pressure()[i];
        }
        sums[4][0]++;
    }

    double samples() {
        return sums[4][0];
    }

    WallFluxes mean() {
        return new WallFluxes(faces.x(), faces.r(), mean(0), mean(1), mean(2));
    }

    /** Returns the pressure's standard deviation divided by its mean, each summed over the wall. */
    double fluctuation() {
        double[] pressure = mean(0);
        double[] squares = mean(3);
        return IntStream.range(0, pressure.length)
                        .mapToDouble(i -> Math.sqrt(Math.max(0, squares[i] - pressure[i] * pressure[i])))
                        .sum()
                / Arrays.stream(pressure).sum();
    }

    private double[] mean(int load) {
        return Arrays.stream(sums[load]).map(sum -> sum / samples()).toArray();
    }
}
