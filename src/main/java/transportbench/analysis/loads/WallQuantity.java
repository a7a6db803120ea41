package transportbench.analysis.loads;

import transportbench.field.Quantity;
import transportbench.field.WallLoads;
import transportbench.task.Task;

/** One of the loads on each face of a wall. */
public enum WallQuantity {
    PRESSURE("p", "Wall pressure", "Pa"),
    SHEAR("tau", "Wall shear", "Pa"),
    HEAT_FLUX("q", "Heat flux", "W/m²");

    private final String symbol;
    private final String title;
    private final String unit;

    WallQuantity(String symbol, String title, String unit) {
        this.symbol = symbol;
        this.title = title;
        this.unit = unit;
    }

    /** Returns the name of its column in a file. */
    public String symbol() {
        return symbol;
    }

    public String title() {
        return title;
    }

    /** Returns the quantity with its unit, which is empty in a task without dimensions. */
    public Quantity in(Task task) {
        return new Quantity(symbol, title, Load.isDimensional(task) ? unit : "");
    }

    public float[] of(WallLoads wall) {
        return wall.columns().get(WallLoads.NAMES.indexOf(symbol));
    }
}
