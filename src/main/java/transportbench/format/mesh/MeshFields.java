package transportbench.format.mesh;

import java.awt.geom.Point2D;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import transportbench.base.Numbers;
import transportbench.field.FlowCase;
import transportbench.field.Grid;

/**
 * A mesh with its scalar fields, by name.
 *
 * @param nodal the fields that have a value for each point
 * @param cellCentred the fields that have a value for each cell
 * @param parameters the single numbers that describe the whole case
 */
public record MeshFields(
        PlanarMesh mesh,
        Map<String, double[]> nodal,
        Map<String, double[]> cellCentred,
        Map<String, Double> parameters) {
    /** Returns a flow with a point at each cell's centre, and a field named mask that is 1 in the fluid. */
    public static MeshFields of(FlowCase flow) {
        Grid grid = flow.domain().grid();
        List<Point2D> points =
                IntStream.range(0, grid.cells()).mapToObj(grid::position).toList();
        Map<String, double[]> nodal = new LinkedHashMap<>();
        flow.fields().forEach((name, values) -> nodal.put(name, Numbers.toDoubles(values)));
        boolean[] fluid = flow.domain().fluid();
        nodal.put(
                "mask",
                IntStream.range(0, fluid.length)
                        .mapToDouble(cell -> fluid[cell] ? 1 : 0)
                        .toArray());
        return new MeshFields(
                new PlanarMesh.Structured(
                        grid.rows(),
                        grid.columns(),
                        points.stream().mapToDouble(Point2D::getX).toArray(),
                        points.stream().mapToDouble(Point2D::getY).toArray()),
                nodal,
                Map.of(),
                flow.conditions().values());
    }

    /** Returns the same fields on an unstructured mesh. */
    public MeshFields unstructured() {
        return new MeshFields(mesh.polygons(), nodal, cellCentred, parameters);
    }
}
