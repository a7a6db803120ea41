package transportbench.dataset;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.Group;
import io.jhdf.api.WritableGroup;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import transportbench.field.BodyOutline;
import transportbench.field.FlowCase;
import transportbench.field.ForceCoefficients;
import transportbench.field.Grid;
import transportbench.field.Noise;
import transportbench.field.Unsteadiness;
import transportbench.field.WallLoads;

/**
 * Reads and writes the optional parts of a case file: the body's outline, the wall loads, the force coefficients, the
 * noise and the mark of a flow that did not settle by itself.
 */
final class CaseExtrasCodec {
    private static final String OUTLINE = "outline";
    private static final String WALL = "wall";
    private static final String NOISE = "noise";
    private static final String DRAG = "drag_coefficient";
    private static final String LIFT = "lift_coefficient";

    private static final String AVERAGED = "averaged_seconds";
    private static final String FLUCTUATION = "pressure_fluctuation";
    private static final String DAMPED = "damped_mass_residual";

    private CaseExtrasCodec() {}

    static void write(WritableHdfFile hdf, FlowCase flow) {
        BodyOutline body = flow.domain().body();
        if (body != null) {
            hdf.putDataset(
                    OUTLINE,
                    IntStream.range(0, body.faces())
                            .mapToObj(k -> new double[] {body.x(k), body.y(k)})
                            .toArray(double[][]::new));
        }
        WallLoads wall = flow.wall();
        if (wall != null) {
            WritableGroup group = hdf.putGroup(WALL);
            for (int k = 0; k < WallLoads.NAMES.size(); k++) {
                group.putDataset(WallLoads.NAMES.get(k), wall.columns().get(k));
            }
            Optional.ofNullable(flow.forces()).ifPresent(forces -> {
                group.putAttribute(DRAG, forces.drag());
                group.putAttribute(LIFT, forces.lift());
            });
        }
        if (flow.unsteadiness() instanceof Unsteadiness.Averaged average) {
            hdf.putAttribute(AVERAGED, average.seconds());
            hdf.putAttribute(FLUCTUATION, average.fluctuation());
        } else if (flow.unsteadiness() instanceof Unsteadiness.Damped damped) {
            hdf.putAttribute(DAMPED, damped.massResidual());
        }
        Noise noise = flow.noise();
        if (noise != null) {
            CaseFile.writeFields(hdf.putGroup(NOISE), Noise.blocks(noise.grid()), noise.fields());
        }
    }

    static @Nullable BodyOutline outline(HdfFile hdf) {
        if (!hdf.getChildren().containsKey(OUTLINE)) {
            return null;
        }
        double[][] points = (double[][]) hdf.getDatasetByPath(OUTLINE).getData();
        return new BodyOutline(
                Arrays.stream(points).mapToDouble(point -> point[0]).toArray(),
                Arrays.stream(points).mapToDouble(point -> point[1]).toArray());
    }

    static @Nullable WallLoads wall(HdfFile hdf) {
        return hdf.getChildren().containsKey(WALL)
                ? WallLoads.of(WallLoads.NAMES.stream()
                        .map(name -> (float[])
                                hdf.getDatasetByPath(WALL + "/" + name).getDataFlat())
                        .toList())
                : null;
    }

    static @Nullable ForceCoefficients forces(HdfFile hdf) {
        return hdf.getChildren().get(WALL) instanceof Group wall
                        && wall.getAttributes().containsKey(DRAG)
                ? new ForceCoefficients((double) wall.getAttribute(DRAG).getData(), (double)
                        wall.getAttribute(LIFT).getData())
                : null;
    }

    static @Nullable Unsteadiness unsteadiness(HdfFile hdf) {
        if (hdf.getAttributes().containsKey(DAMPED)) {
            return new Unsteadiness.Damped((double) hdf.getAttribute(DAMPED).getData());
        }
        return hdf.getAttributes().containsKey(AVERAGED)
                ? new Unsteadiness.Averaged((double) hdf.getAttribute(AVERAGED).getData(), (double)
                        hdf.getAttribute(FLUCTUATION).getData())
                : null;
    }

    static @Nullable Noise noise(Path file, HdfFile hdf, Grid grid, Collection<String> names) {
        return hdf.getChildren().containsKey(NOISE)
                ? new Noise(grid, CaseFile.readFields(file, hdf, NOISE, Noise.blocks(grid), names))
                : null;
    }
}
