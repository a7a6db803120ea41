package transportbench.ui.library;

import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Cursor;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import transportbench.plot.CaseMap;
import transportbench.plot.Figure;
import transportbench.plot.Theme;
import transportbench.ui.common.Controls;
import transportbench.ui.common.FigureView;

/** The map of cases: click or drag to choose one, or step with the buttons, the wheel or the arrow keys. */
final class CasePicker extends VBox {
    private static final double MAP_HEIGHT = 76;

    private final Chooser chooser;
    private final ObservableValue<Theme> theme;
    private final FigureView map = Controls.named(new FigureView(), "case-map");
    private final Label current = Controls.named(new Label(), "case");

    CasePicker(Chooser chooser, ObservableValue<Theme> theme) {
        this.chooser = chooser;
        this.theme = theme;
        map.setMinHeight(MAP_HEIGHT);
        map.setPrefHeight(MAP_HEIGHT);
        map.setCursor(Cursor.HAND);
        map.setFocusTraversable(true);
        map.setOnMousePressed(this::pick);
        map.setOnMouseDragged(this::pick);
        map.setOnScroll(event -> chooser.step((int) Math.signum(event.getDeltaY())));
        HBox stepper = Controls.row(
                Controls.named(
                        Controls.iconButton("Previous case (←)", Feather.CHEVRON_LEFT, () -> chooser.step(-1)),
                        "previous-case"),
                Controls.spacer(),
                current,
                Controls.spacer(),
                Controls.named(
                        Controls.iconButton("Next case (→)", Feather.CHEVRON_RIGHT, () -> chooser.step(1)),
                        "next-case"));
        stepper.setSpacing(0);
        getChildren().addAll(Controls.heading("CASES"), stepper, map);
        Controls.follow(this::refresh, chooser.selection(), theme);
    }

    private void refresh() {
        Optional<Selection> selection = chooser.selection().get();
        map.show(selection
                .<Figure>map(now ->
                        new CaseMap(now.dataset(), now.split(), now.entry().present(), now.index(), theme.getValue()))
                .orElse(Figure.BLANK));
        current.setText(selection
                .map(now -> now.dataset().task().describe(now.dataset().cases().get(now.index())) + " · case "
                        + now.index())
                .orElse(""));
    }

    private void pick(MouseEvent event) {
        map.requestFocus();
        if (map.painted() instanceof CaseMap cases) {
            cases.caseAt(event.getX(), event.getY(), map.getWidth(), map.getHeight())
                    .ifPresent(chooser::chooseCase);
        }
    }
}
