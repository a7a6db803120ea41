package transportbench.model.warp;

import java.util.Arrays;
import transportbench.field.GridIndex;
import transportbench.tensor.graph.HostTensor;

/**
 * What the {@code warp} model says about one case besides its fields. A displacement is x and y in units of the grid's
 * sides.
 *
 * @param fromTemplate for each cell of the template, the displacement to the same feature in this flow
 * @param toTemplate for each cell of this flow, the displacement to the same feature in the template
 * @param spread the error that the model expects in its scaled fields, before any calibration
 */
public record Alignment(Raster fromTemplate, Raster toTemplate, double spread) {
    /** The number of channels that follow the fields in the program's output. */
    public static final int CHANNELS = 5;

    /** Reads the last channels of a program's output for one case. */
    public static Alignment of(HostTensor output) {
        int rows = output.shape()[2];
        int columns = output.shape()[3];
        int cells = rows * columns;
        float[] values = output.values();
        int start = values.length - CHANNELS * cells;
        return new Alignment(
                new Raster(2, rows, columns, Arrays.copyOfRange(values, start, start + 2 * cells)),
                new Raster(2, rows, columns, Arrays.copyOfRange(values, start + 2 * cells, start + 4 * cells)),
                values[values.length - 1]);
    }

    /** Returns the place in this flow to which a cell of the template has moved. */
    public GridIndex moved(int row, int column) {
        int cell = row * fromTemplate.columns() + column;
        return new GridIndex(
                row + fromTemplate.values()[fromTemplate.cells() + cell] * (fromTemplate.rows() - 1.0),
                column + fromTemplate.values()[cell] * (fromTemplate.columns() - 1.0));
    }
}
