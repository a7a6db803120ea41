package transportbench.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.Region;
import javafx.stage.Stage;
import org.apache.commons.lang3.SystemUtils;
import transportbench.compare.PerCaseErrors;
import transportbench.compare.view.DemoLayout;
import transportbench.compare.view.Layer;
import transportbench.plot.page.Page;
import transportbench.ui.cases.CasesViewModel;
import transportbench.ui.common.ActionControls;
import transportbench.ui.common.Controls;
import transportbench.ui.common.ModalOverlay;
import transportbench.ui.compare.ViewProperties;
import transportbench.ui.demo.DemoBar;
import transportbench.ui.workspace.CasePlayer;
import transportbench.ui.workspace.SelectionViewModel;

/** Builds the menu bar, which also defines the keyboard shortcuts. */
record MainMenuBar(
        OpenActions openHandler,
        FileActions fileActions,
        WindowLayout layout,
        CasePlayer player,
        CasesViewModel casesModel,
        ModalOverlay overlay,
        DemoBar demoBar) {
    private static final Map<Layer, String> LAYER_KEYS = Map.of(
            Layer.PROFILES,
            "R",
            Layer.SHOCKS,
            "K",
            Layer.ISOLINES,
            "I",
            Layer.STREAMLINES,
            "L",
            Layer.HEAT_LINES,
            "T",
            Layer.DISPLACEMENT,
            "J",
            Layer.GRID,
            "G");

    MenuBar bar(Stage stage) {
        MenuBar bar = new MenuBar();
        bar.getMenus()
                .addAll(
                        fileMenu(stage),
                        viewMenu(),
                        caseMenu(),
                        demoMenu(),
                        new Menu(
                                "Help",
                                null,
                                item(
                                        "Mouse and keys",
                                        "F1",
                                        () -> overlay.inform("Mouse and keys", new ShortcutList(bar.getMenus()))),
                                item("Glossary", "F2", demoBar::showGlossary)));
        bar.setUseSystemMenuBar(SystemUtils.IS_OS_MAC);
        bar.setMinWidth(Region.USE_PREF_SIZE);
        return bar;
    }

    private Menu fileMenu(Stage stage) {
        Menu recent = new Menu("Open recent");
        Menu data = new Menu("Export data");
        MenuItem save = item("Save comparison…", "Shortcut+S", () -> {
            if (demoBar.editing()) {
                demoBar.saveDemo();
            } else {
                fileActions.saveComparison();
            }
        });
        Menu animation = new Menu("Export as animated GIF");
        Menu file = new Menu(
                "File",
                null,
                item("Open…", "Shortcut+O", openHandler::askForFiles),
                item("Open folder…", "Shortcut+Shift+O", openHandler::askForFolder),
                ActionControls.item("Add a folder of predictions…", openHandler::askForPredictions),
                recent,
                save,
                new SeparatorMenuItem(),
                item("Export view as PNG…", "Shortcut+E", () -> fileActions.exportView(Page.Format.PNG)),
                ActionControls.item("Export view as SVG…", () -> fileActions.exportView(Page.Format.SVG)),
                ActionControls.item("Export view as PDF…", () -> fileActions.exportView(Page.Format.PDF)),
                item("Export for a journal…", "Shortcut+Shift+E", fileActions::exportJournalFigure),
                animation,
                data,
                new SeparatorMenuItem(),
                ActionControls.item("The whole benchmark…", openHandler::showStudies),
                ActionControls.item("Set up a GPU…", openHandler::setUpGpu));
        // On macOS, the application's own menu has Quit.
        if (!SystemUtils.IS_OS_MAC) {
            file.getItems()
                    .add(item(
                            "Quit", "Shortcut+Q", () -> openHandler.demoModel().afterConfirmingDiscard(stage::close)));
        }
        file.setOnShowing(event -> {
            save.setText(demoBar.editing() ? "Save the demo…" : "Save comparison…");
            recent.getItems().setAll(openHandler.recentItems());
            data.getItems().setAll(fileActions.dataExportItems());
            animation.getItems().setAll(fileActions.animationExportItems());
            Stream.of(data, animation)
                    .forEach(menu -> menu.setDisable(menu.getItems().isEmpty()));
        });
        return file;
    }

    private Menu viewMenu() {
        ViewProperties settings = fileActions.compareModel().settings;
        List<MenuItem> items = new ArrayList<>();
        for (DemoLayout.Section section : DemoLayout.Section.values()) {
            items.add(item(
                    Controls.caption(section), "Shortcut+" + (items.size() + 1), () -> layout.section.set(section)));
        }
        items.add(new SeparatorMenuItem());
        for (Layer layer : Layer.values()) {
            items.add(checkItem(layer.title(), "Shortcut+" + LAYER_KEYS.get(layer), settings.layer(layer)));
        }
        items.addAll(List.of(
                checkItem("Velocity space or levels", "Shortcut+U", settings.velocities.shown),
                item("Move the focus to the flow", "F6", this::focusContours),
                item("Whole domain", "Shortcut+0", settings::showWholeDomain),
                // macOS keeps Command+M for minimising a window.
                item("Next panel alone", "Ctrl+M", fileActions.compareModel()::maximiseNextPanel),
                new SeparatorMenuItem(),
                checkItem("Left column", "F7", layout.leftColumnShown),
                checkItem("Right column", "F8", layout.panes.rightColumnShown),
                checkItem("Charts", "F9", layout.panes.chartsShown),
                checkItem("Dark", "Shortcut+D", layout.dark),
                checkItem("Present", "F5", layout.presenting)));
        return new Menu("View", null, items.toArray(MenuItem[]::new));
    }

    private Menu caseMenu() {
        SelectionViewModel selectionModel = fileActions.selectionModel();
        List<MenuItem> items = new ArrayList<>(List.of(
                item("Previous", "Shortcut+Page Up", () -> selectionModel.step(-1)),
                item("Next", "Shortcut+Page Down", () -> selectionModel.step(1)),
                item("Play or stop", "Shortcut+P", player::toggle),
                new SeparatorMenuItem()));
        for (PerCaseErrors.Standing rank : PerCaseErrors.Standing.values()) {
            MenuItem jump = item("", "Shortcut+Shift+" + rank.name().charAt(0), () -> casesModel.jumpTo(rank));

            selectionModel.selection().subscribe(selection -> {
                Optional<String> first = selection.flatMap(
                        selected -> selected.runs().stream().findFirst().map(selected.spec()::label));
                jump.setText(Controls.caption(rank) + " test case"
                        + first.map(label -> " of " + label).orElse(""));
                jump.setDisable(first.isEmpty());
            });
            items.add(jump);
        }
        return new Menu("Case", null, items.toArray(MenuItem[]::new));
    }

    private Menu demoMenu() {
        CheckMenuItem offer = new CheckMenuItem("Offer them beneath the findings");
        offer.selectedProperty().bindBidirectional(layout.offersDemos);
        List<MenuItem> fixedItems = List.of(
                new SeparatorMenuItem(),
                ActionControls.item("Open a demo…", openHandler::askForFiles),
                ActionControls.item("Make a demo from this view", openHandler.demoModel()::create),
                offer);
        Menu menu = new Menu("Demos", null, fixedItems.toArray(MenuItem[]::new));
        menu.setOnShowing(event -> menu.getItems()
                .setAll(Stream.concat(demoBar.items().stream(), fixedItems.stream())
                        .toList()));
        return menu;
    }

    private void focusContours() {
        layout.showComparison();
        overlay.getScene().lookup("#contours").requestFocus();
    }

    private static MenuItem item(String text, String keys, Runnable action) {
        MenuItem item = ActionControls.item(text, action);
        item.setAccelerator(KeyCombination.valueOf(keys));
        return item;
    }

    private static MenuItem checkItem(String text, String keys, BooleanProperty property) {
        CheckMenuItem item = new CheckMenuItem(text);
        item.setAccelerator(KeyCombination.valueOf(keys));
        item.selectedProperty().bindBidirectional(property);
        return item;
    }
}
