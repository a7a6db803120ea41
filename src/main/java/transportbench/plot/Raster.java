package transportbench.plot;

import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import transportbench.field.Bounds;
import transportbench.field.Field;
import transportbench.field.Grid;

/** Turns a field into pixels. */
final class Raster {
    static final int SOLID = 0xff8c959f;

    private static final int OPAQUE = 0xff000000;

    private Raster() {}

    /** The part of a field inside a window, top row first. */
    static BufferedImage of(
            Field field, Bounds window, ColourScale scale, Style.Shading shading, int width, int height) {
        Grid grid = field.domain().grid();
        DoubleUnaryOperator snap = snap(shading);
        double[] columns = new double[width];
        Arrays.setAll(
                columns, i -> snap.applyAsDouble(grid.column(window.left() + window.width() * (i + 0.5) / width)));
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        double[] line = new double[grid.columns() + 1];
        for (int j = 0; j < height; j++) {
            double row = snap.applyAsDouble(grid.row(window.top() - window.height() * (j + 0.5) / height));
            blendRows(field, row, line);
            for (int i = 0; i < width; i++) {
                int left = (int) columns[i];
                double value = line[left] + (line[left + 1] - line[left]) * (columns[i] - left);
                pixels[j * width + i] =
                        Double.isNaN(value) ? nearSolid(field, scale, row, columns[i]) : scale.colour(value);
            }
        }
        return image;
    }

    /** Likewise through a projection that bends the grid. Pixels beyond the grid are clear. */
    static BufferedImage bent(
            Field field,
            Projection projection,
            Bounds window,
            ColourScale scale,
            Style.Shading shading,
            int width,
            int height) {
        Grid grid = field.domain().grid();
        DoubleUnaryOperator snap = snap(shading);
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        Arrays.setAll(pixels, pixel -> {
            Optional<Point2D> place = projection.inGrid(
                    window.left() + window.width() * (pixel % width + 0.5) / width,
                    window.top() - window.height() * (Math.floorDiv(pixel, width) + 0.5) / height);
            return place.isEmpty()
                    ? 0
                    : OPAQUE
                            | scale.colour(field.blend(
                                    snap.applyAsDouble(grid.row(place.get().getY())),
                                    snap.applyAsDouble(grid.column(place.get().getX()))));
        });
        return image;
    }

    private static DoubleUnaryOperator snap(Style.Shading shading) {
        return shading == Style.Shading.CELLS ? Math::rint : DoubleUnaryOperator.identity();
    }

    /** The field along a fractional row, with NaN wherever a solid cell has a part in it. */
    private static void blendRows(Field field, double row, double[] line) {
        Grid grid = field.domain().grid();
        boolean[] fluid = field.domain().fluid();
        float[] values = field.values();
        int lower = grid.cell((int) row, 0);
        int upper = grid.cell((int) Math.ceil(row), 0);
        double share = row - Math.floor(row);
        for (int i = 0; i < grid.columns(); i++) {
            line[i] = fluid[lower + i] && fluid[upper + i]
                    ? values[lower + i] * (1 - share) + values[upper + i] * share
                    : Double.NaN;
        }
        line[grid.columns()] = line[grid.columns() - 1];
    }

    private static int nearSolid(Field field, ColourScale scale, double row, double column) {
        int nearest = field.domain().grid().cell((int) (row + 0.5), (int) (column + 0.5));
        double value = field.blend(row, column);
        // The gas reaches a body's true outline, which is drawn over it.
        boolean gas = field.domain().fluid()[nearest] || (field.domain().body() != null && !Double.isNaN(value));
        return gas ? scale.colour(value) : SOLID;
    }
}
