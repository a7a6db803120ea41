package transportbench.analysis.inspect;

import java.util.List;
import transportbench.field.Field;
import transportbench.field.Grid;
import transportbench.field.Spot;

/** A field's values as lines of cells: its rows, or else its columns. A solid cell is NaN. */
record Scan(double[][] lines, boolean alongRows) {
    static List<Scan> both(Field field) {
        Grid grid = field.domain().grid();
        double[][] rows = new double[grid.rows()][grid.columns()];
        double[][] columns = new double[grid.columns()][grid.rows()];
        for (int cell = 0; cell < grid.cells(); cell++) {
            double value = field.domain().fluid()[cell] ? field.values()[cell] : Double.NaN;
            rows[cell / grid.columns()][cell % grid.columns()] = value;
            columns[cell % grid.columns()][cell / grid.columns()] = value;
        }
        return List.of(new Scan(rows, true), new Scan(columns, false));
    }

    int length() {
        return lines[0].length;
    }

    Spot spot(double line, double along) {
        return alongRows ? new Spot(line, along) : new Spot(along, line);
    }

    Spot direction() {
        return spot(0, 1);
    }
}
