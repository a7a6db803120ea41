package transportbench.field;

/** What a field is: its name in files and on the command line, its name for people, and its unit. */
public record Quantity(String name, String title, String unit) {
    /** The name with its unit, for an axis or a colour bar. */
    public String axisLabel() {
        return unit.isEmpty() ? name : name + " [" + unit + "]";
    }
}
