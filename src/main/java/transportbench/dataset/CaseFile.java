package transportbench.dataset;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.DatasetCreationOptions;
import io.jhdf.api.WritableGroup;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import transportbench.base.UserException;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.Field;
import transportbench.field.FlowCase;
import transportbench.field.Grid;
import transportbench.io.AtomicFiles;
import transportbench.io.HdfWriter;

/** Reads and writes one case as an HDF5 file. */
final class CaseFile {
    private CaseFile() {}

    static void write(Path file, FlowCase flow) {
        HdfWriter.write(
                file,
                hdf -> fill(hdf, flow),
                written -> read(
                        written,
                        flow.conditions(),
                        flow.domain().grid(),
                        flow.fields().keySet()));
    }

    private static void fill(WritableHdfFile hdf, FlowCase flow) {
        Grid grid = flow.domain().grid();
        DatasetCreationOptions options = compressed(grid.rows(), grid.columns());
        flow.conditions().values().forEach(hdf::putAttribute);
        writeFields(hdf.putGroup("fields"), grid, flow.fields());
        byte[][] mask = new byte[grid.rows()][grid.columns()];
        double[][] x = new double[grid.rows()][grid.columns()];
        double[][] y = new double[grid.rows()][grid.columns()];
        flow.domain().fluidCells().forEach(cell -> mask[cell / grid.columns()][cell % grid.columns()] = 1);
        for (int row = 0; row < grid.rows(); row++) {
            int first = grid.cell(row, 0);
            Arrays.setAll(
                    x[row],
                    column -> roundedCoordinate(
                            grid, grid.position(first + column).getX()));
            Arrays.setAll(
                    y[row],
                    column -> roundedCoordinate(
                            grid, grid.position(first + column).getY()));
        }
        hdf.putDataset("mask", mask, options);
        WritableGroup coordinates = hdf.putGroup("grid");
        coordinates.putDataset("x", x, options);
        coordinates.putDataset("y", y, options);
        CaseExtrasCodec.write(hdf, flow);
        DistributionCodec.writeSamples(hdf, flow.samples());
        Optional.ofNullable(flow.levels()).ifPresent(levels -> LevelCodec.write(hdf, grid, levels));
    }

    /**
     * Rounds a coordinate of the cone's grid to about a millionth of the grid's length. Such coordinates do not repeat,
     * so they compress only after rounding.
     */
    private static double roundedCoordinate(Grid grid, double coordinate) {
        double unit = Math.scalb(1.0, Math.getExponent(grid.bounds().width()) - 19);
        return grid.strip() == null ? coordinate : unit * Math.rint(coordinate / unit);
    }

    static void writeFields(WritableGroup group, Grid grid, Map<String, float[]> fields) {
        fields.forEach(
                (name, values) -> group.putDataset(name, rows(grid, values), compressed(grid.rows(), grid.columns())));
    }

    static DatasetCreationOptions compressed(int... shape) {
        return DatasetCreationOptions.builder()
                .chunkDimensions(shape)
                .shuffle()
                .deflate()
                .build();
    }

    static float[][] rows(Grid grid, float[] values) {
        return IntStream.range(0, grid.rows())
                .mapToObj(row -> Arrays.copyOfRange(values, grid.cell(row, 0), grid.cell(row + 1, 0)))
                .toArray(float[][]::new);
    }

    /** Reads the case that the manifest says this file holds, and checks that it does. */
    static FlowCase read(Path file, Conditions conditions, Grid grid, Collection<String> names) {
        byte[] bytes = AtomicFiles.read(file);
        try (HdfFile hdf = HdfFile.fromBytes(bytes)) {
            if (hdf.getHdfBackingStorage().getSuperblock().getEndOfFileAddress() > bytes.length) {
                throw damaged(file, "truncated");
            }
            conditions.values().forEach((name, value) -> {
                if (!value.equals(hdf.getAttribute(name).getData())) {
                    throw damaged(file, "it is not the case " + conditions + " that dataset.json lists");
                }
            });
            byte[] mask = (byte[]) readArray(file, hdf, "mask", grid);
            boolean[] fluid = new boolean[mask.length];
            for (int cell = 0; cell < fluid.length; cell++) {
                fluid[cell] = mask[cell] != 0;
            }
            Domain domain = new Domain(grid, fluid, CaseExtrasCodec.outline(hdf));
            Map<String, float[]> fields = readFields(file, hdf, "fields", grid, names);
            fields.forEach((name, values) -> {
                if (!new Field(domain, values).fluidValues().allMatch(Double::isFinite)) {
                    throw damaged(file, name + " holds NaN or infinity");
                }
            });
            return new FlowCase(
                    conditions,
                    domain,
                    fields,
                    CaseExtrasCodec.wall(hdf),
                    CaseExtrasCodec.forces(hdf),
                    CaseExtrasCodec.noise(file, hdf, grid, names),
                    CaseExtrasCodec.unsteadiness(hdf),
                    DistributionCodec.samples(hdf, grid),
                    LevelCodec.read(hdf, grid));
        } catch (UserException e) {
            throw e;
        } catch (RuntimeException e) {
            // jHDF throws many kinds of exception for a truncated file.
            throw damaged(file, "truncated, or not a case file");
        }
    }

    static Map<String, float[]> readFields(Path file, HdfFile hdf, String group, Grid grid, Collection<String> names) {
        Map<String, float[]> fields = new LinkedHashMap<>();
        names.forEach(name -> fields.put(name, (float[]) readArray(file, hdf, group + "/" + name, grid)));
        return fields;
    }

    private static Object readArray(Path file, HdfFile hdf, String path, Grid grid) {
        io.jhdf.api.Dataset array = hdf.getDatasetByPath(path);
        if (!Arrays.equals(array.getDimensions(), new int[] {grid.rows(), grid.columns()})) {
            throw damaged(file, "%s is not %d x %d".formatted(path, grid.rows(), grid.columns()));
        }
        return array.getDataFlat();
    }

    private static UserException damaged(Path file, String why) {
        return new UserException(
                "%s is damaged (%s); delete it and resume the dataset to make it again.".formatted(file, why));
    }
}
