package transportbench.compare.view;

/** An overlay that can be drawn on a field. */
public enum Layer {
    PROFILES("Profile lines", "Where the near-wall pressure and the cut are taken."),
    SHOCKS("Shocks", "The reference's shocks in black, and each prediction's in its own colour."),
    ISOLINES("Isolines", "At ten levels, evenly spaced along the colour bar."),
    STREAMLINES("Streamlines", "Of each panel's own velocity."),
    HEAT_LINES("Heat lines", "Along each panel's own heat flux, where the task has one."),
    DISPLACEMENT("Displacement", "The lines of the template's grid, as a warp model has moved them."),
    GRID("Grid", "The cells' edges. Where they are too close to tell apart, only some are drawn.");

    private final String title;
    private final String help;

    Layer(String title, String help) {
        this.title = title;
        this.help = help;
    }

    public String title() {
        return title;
    }

    public String help() {
        return help;
    }
}
