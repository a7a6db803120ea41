package transportbench.ui;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.SystemUtils;
import transportbench.ui.common.Controls;
import transportbench.ui.common.FormGrid;
import transportbench.ui.common.ModalOverlay;

/** Lists what the mouse and the keys do. The menus' shortcuts are read from the menus themselves. */
final class ShortcutList extends HBox {
    private static final String ANYWHERE = """
            Tab, Shift+Tab|Move the focus
            Space|Press the button with the focus
            F10|Open the menus
            ← →|Step through the cases, or a presented demo
            ↑ ↓|Step through the cases in a presentation
            Page Up, Page Down|Step through a demo
            Esc|Close a dialog, or end a presentation
            """;
    private static final String MOUSE = """
            Scroll, drag|Zoom and pan the panels or a profile
            Double click|Show it all again
            Point, click|Read values, and pin the probe
            Ctrl and click|Pin a point in the velocity space
            Shift and drag|Draw a cut; drag it to move it
            Right click|Label a feature, or export
            Drop files|Open data, models or measurements
            """;
    private static final String FLOW = """
            Arrows|Move the probe
            Shift and arrows|Pan
            + − 0|Zoom in, zoom out, show it all
            Enter|Show the next panel alone
            Delete|Remove the probe
            C|Start or end a cut at the probe
            P|Pin the probe in the velocity space
            L|Label the feature at the probe
            , .|Move the wipe's divider
            """;
    private static final String PROFILE = """
            ← →|Move the probe
            Shift and ← →|Pan
            + − 0|Zoom in, zoom out, show it all
            """;

    private static final String TABLES = """
            Enter|Open the evidence, sort, or compare
            Space|Tick a run
            F2|Name a run, or write its note
            Delete, Ctrl+Z|Delete runs, and undo that
            Ctrl+F|Filter the runs
            """;

    ShortcutList(List<Menu> menus) {
        super(28);
        setId("shortcuts");
        getStyleClass().add(ModalOverlay.WIDE);
        FormGrid inMenus = new FormGrid();
        menus.stream()
                .flatMap(menu -> menu.getItems().stream())
                .filter(item -> item.getAccelerator() != null)
                .forEach(item -> inMenus.with(item.getAccelerator().getDisplayText(), description(item.getText())));
        getChildren()
                .addAll(
                        column(Controls.heading("ANYWHERE"), table(ANYWHERE), Controls.heading("MOUSE"), table(MOUSE)),
                        column(
                                Controls.heading("ON THE FLOW (F6)"),
                                table(FLOW),
                                Controls.heading("ON A PROFILE"),
                                table(PROFILE),
                                Controls.heading("IN THE TABLES OF SCORES AND RUNS"),
                                table(TABLES)),
                        column(Controls.heading("MENUS"), inMenus));
    }

    private static Node column(Node... parts) {
        return Controls.growing(new VBox(4, parts));
    }

    /** Lays out lines that hold the keys, a bar and what they do. */
    private static Node table(String lines) {
        FormGrid grid = new FormGrid();
        (SystemUtils.IS_OS_MAC ? withMacKeys(lines) : lines)
                .lines()
                .forEach(line -> grid.with(
                        StringUtils.substringBefore(line, "|"), description(StringUtils.substringAfter(line, "|"))));
        return grid;
    }

    /** Renames the keys that differ on a Mac, where Ctrl+F2 is the system's way into the menu bar. */
    private static String withMacKeys(String lines) {
        return lines.replace("Ctrl", "⌘").replace("F10", "Ctrl+F2").replace("Delete,", "⌘+Delete,");
    }

    private static Label description(String text) {
        return Controls.wrapping(new Label(text));
    }
}
