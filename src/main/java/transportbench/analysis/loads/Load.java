package transportbench.analysis.loads;

import java.util.Locale;
import transportbench.analysis.ErrorFormat;
import transportbench.field.Quantity;
import transportbench.task.Task;

/** A single number that an engineer takes from a flow. */
public enum Load {
    DRAG("Drag coefficient", Kind.MAGNITUDE),
    LIFT("Lift coefficient", Kind.SIGNED),
    PEAK_HEATING("Peak heating", Kind.MAGNITUDE),
    PEAK_HEATING_X("Place of peak heating", Kind.POSITION),
    STAND_OFF("Stand-off distance", Kind.MAGNITUDE),
    SEPARATION("Separation", Kind.POSITION),
    REATTACHMENT("Reattachment", Kind.POSITION);

    /** Only a magnitude has a relative error, since the others may be near zero. */
    private enum Kind {
        MAGNITUDE,
        SIGNED,
        POSITION
    }

    private static final String METRE = "m";

    private final String title;
    private final Kind kind;

    Load(String title, Kind kind) {
        this.title = title;
        this.kind = kind;
    }

    static boolean isDimensional(Task task) {
        return task.lengthUnit().equals(METRE);
    }

    /** Returns the name that JSON uses. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String title() {
        return title;
    }

    public boolean hasRelativeError() {
        return kind == Kind.MAGNITUDE;
    }

    public boolean isPosition() {
        return kind == Kind.POSITION;
    }

    public Quantity in(Task task) {
        String unit = this == PEAK_HEATING ? WallQuantity.HEAT_FLUX.in(task).unit() : "";
        return new Quantity(title, title, isPosition() || this == STAND_OFF ? task.lengthUnit() : unit);
    }

    /** Formats an error of this load: a relative one in per cent, and a distance in metres as millimetres. */
    public String formatError(double error, Task task) {
        if (hasRelativeError() || !Double.isFinite(error)) {
            return ErrorFormat.PERCENT.of(error);
        }
        return isPosition() && isDimensional(task)
                ? ErrorFormat.digits(1000 * error) + " mm"
                : (ErrorFormat.digits(error) + " " + in(task).unit()).strip();
    }
}
