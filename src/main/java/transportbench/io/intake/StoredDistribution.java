package transportbench.io.intake;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import transportbench.base.Names;
import transportbench.base.UserException;
import transportbench.field.Distribution;
import transportbench.field.Distributions;
import transportbench.field.Grid;
import transportbench.io.Disk;

/** The h and b that a file holds for each cell. */
final class StoredDistribution {
    private static final double MOST_BYTES = 1.1e9;

    private StoredDistribution() {}

    /** Nothing unless there is a distribution, on evenly rising velocities. */
    static Optional<Grid> velocities(Source source, Recipe recipe) {
        int rows = source.length("v");
        int columns = source.length("u");
        if (Stream.of(Role.H, Role.B, Role.U, Role.V)
                        .anyMatch(role -> recipe.one(role).isEmpty())
                || Math.min(rows, columns) < 2) {
            return Optional.empty();
        }
        if (2.0 * Float.BYTES * rows * columns * source.rows() * source.columns() > MOST_BYTES
                || (long) rows * columns > 1 << 20) {
            throw new UserException(
                    "%s claims a distribution of %d x %d velocities, and the limit is 1.1 GB a case; leave h and b out of the mapping."
                            .formatted(source.stock().file(), rows, columns));
        }
        Function<Role, double[]> plane =
                role -> source.pick(recipe.one(role).orElseThrow(), 0).plane("v", rows, "u", columns);
        return Optional.of(new Coordinates(rows, columns, plane.apply(Role.U), plane.apply(Role.V)).frame())
                .filter(frame -> !frame.indexed()
                        && !frame.flipsRows()
                        && !frame.flipsColumns()
                        && frame.grid().strip() == null)
                .map(Coordinates.Frame::grid);
    }

    static Distributions read(Source source, Recipe recipe, int index, Coordinates.Frame frame) {
        Grid velocities = velocities(source, recipe).orElseThrow();
        int nodes = velocities.cells();
        float[][] all = new float[frame.grid().cells()][2 * nodes];
        for (Role part : List.of(Role.H, Role.B)) {
            Pick pick = source.pick(recipe.one(part).orElseThrow(), index);
            int start = part == Role.H ? 0 : nodes;
            for (int cell = 0; cell < all.length; cell++) {
                int from = frame.source(cell);
                double[] plane = pick.at("y", from / source.columns())
                        .at("x", from % source.columns())
                        .plane("v", velocities.rows(), "u", velocities.columns());
                for (int node = 0; node < nodes; node++) {
                    all[cell][start + node] = (float) plane[node];
                }
                if (!Arrays.stream(plane).allMatch(Double::isFinite)) {
                    throw Disk.damaged(source.stock().file(), Names.of(part) + " holds NaN or infinity");
                }
            }
        }
        return cell -> Optional.of(new Distribution(velocities, all[cell]));
    }
}
