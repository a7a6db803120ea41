package transportbench.model;

import transportbench.tensor.Graph;

/** The channels that go into a model and come out, and the grid that they lie on. */
public record Signature(int conditions, int geometry, int coordinates, int fields, int rows, int columns) {
    Inputs declare(Graph graph) {
        return new Inputs(
                this,
                graph.input("conditions", Graph.BATCH, conditions),
                graph.input("geometry", Graph.BATCH, geometry, rows, columns),
                graph.input("coordinates", 1, coordinates, rows, columns));
    }

    /** The signature of one tile. */
    public Signature within(Tiling tiling) {
        return new Signature(
                conditions,
                geometry,
                coordinates,
                fields,
                tiling.rows().length(),
                tiling.columns().length());
    }

    public int cells() {
        return rows * columns;
    }

    /** Whether the grid is a thin strip along a wall, like the double cone's, which has no rows to spare. */
    boolean strip() {
        return columns >= 8 * rows;
    }

    /** The factors by which one level of an encoder shrinks the rows and the columns. */
    int[] halving() {
        return new int[] {strip() ? 1 : 2, 2};
    }
}
