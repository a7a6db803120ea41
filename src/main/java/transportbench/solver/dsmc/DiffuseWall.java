package transportbench.solver.dsmc;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import transportbench.field.Outline;

/** Sends molecules back in equilibrium with the wall, and counts what they leave on each face. */
final class DiffuseWall {
    private final Thermal thermal;
    private final Tally tally;
    private final double[] normalX;
    private final double[] normalY;

    DiffuseWall(Scene scene, Tally tally, SplittableRandom random) {
        this.tally = tally;
        thermal = new Thermal(scene.gas(), scene.wallTemperature(), random);
        Outline body = scene.body();
        normalX = IntStream.range(0, body.faces()).mapToDouble(body::normalX).toArray();
        normalY = IntStream.range(0, body.faces()).mapToDouble(body::normalY).toArray();
    }

    double normalX(int face) {
        return normalX[face];
    }

    double normalY(int face) {
        return normalY[face];
    }

    void reflect(int face, float[] values, int at) {
        tally.strike(face, values, at, 1);
        double away = thermal.crossing(0);
        double along = thermal.component();
        thermal.launch(
                values, at, away * normalX[face] + along * normalY[face], away * normalY[face] - along * normalX[face]);
        tally.strike(face, values, at, -1);
    }
}
