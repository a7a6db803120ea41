package transportbench.ui.sidepanel;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import transportbench.compare.WhatIf;
import transportbench.dataset.Dataset;
import transportbench.field.BodyOutline;
import transportbench.field.Conditions;
import transportbench.plot.cases.ShapePreview;
import transportbench.plot.core.Figure;
import transportbench.plot.core.Theme;
import transportbench.task.Task;
import transportbench.ui.common.ActionControls;
import transportbench.ui.common.Controls;
import transportbench.ui.common.FigureView;
import transportbench.ui.common.FormGrid;
import transportbench.ui.compare.CompareViewModel;
import transportbench.ui.compare.WhatIfViewModel;
import transportbench.ui.workspace.Selection;

/**
 * The What if tab. Its sliders change the conditions that the runs predict, and a button runs the solver to get a
 * reference for those conditions.
 */
final class WhatIfPane extends VBox {
    private static final double PREVIEW_HEIGHT = 70;

    private final WhatIfViewModel model;
    private final VBox rows = new VBox();
    private List<ParameterSlider> sliders = List.of();
    private boolean updatingSliders;

    WhatIfPane(CompareViewModel compareModel) {
        super(8);
        model = compareModel.whatIf;
        Label warning = Controls.withId(Controls.styled(Controls.errorLabel(), "caution"), "extrapolation");
        warning.textProperty()
                .bind(compareModel.contours.map(shown -> shown.map(contours ->
                                String.join("\n", contours.comparison().extrapolations()))
                        .orElse("")));
        Button solve = Controls.withId(
                Controls.styled(ActionControls.button("Run the solver", Feather.WIND, model::solve), Styles.SMALL),
                "solve");
        Button back = Controls.styled(
                ActionControls.button("Back", Feather.CORNER_UP_LEFT, () -> model.conditions.set(Optional.empty())),
                Styles.SMALL);
        Label status = Controls.withId(Controls.paragraph(""), "what-if-status");
        getChildren()
                .addAll(
                        Controls.heading("OTHER CONDITIONS"),
                        Controls.row(solve, Controls.withTooltip(back, "Back to the chosen case")),
                        preview(compareModel.theme),
                        rows,
                        // These texts change their height during a drag, so they must not stand above the sliders.
                        status,
                        warning,
                        new LoadsPane(compareModel, "what-if-loads"));
        model.selectionModel
                .selection()
                .map(selection -> selection.map(Selection::dataset))
                .subscribe(dataset -> dataset.ifPresent(this::createSliders));
        Controls.runOnChange(
                () -> {
                    Optional<WhatIf> state = model.state.get();
                    boolean unsolved =
                            state.filter(whatIf -> whatIf.solved() == null).isPresent();
                    boolean refused = unsolved && compareModel.contours.get().isEmpty();
                    solve.setDisable(!unsolved || imported() || refused || model.solving.get());
                    back.setDisable(state.isEmpty());
                    status.setText(
                            refused
                                    ? "These conditions cannot be shown or solved."
                                    : status(state.isPresent(), unsolved));
                    showConditions();
                },
                model.state,
                model.solving,
                compareModel.contours.map(Optional::isEmpty),
                model.selectionModel.selection());
    }

    private Node preview(ObservableValue<Theme> theme) {
        FigureView view = new FigureView();
        view.setMinHeight(PREVIEW_HEIGHT);
        view.setPrefHeight(PREVIEW_HEIGHT);
        ObservableValue<Optional<Selection>> withShape = model.selectionModel
                .selection()
                .map(selection -> selection.filter(
                        selected -> selected.dataset().task().cases().describesShape()));
        Controls.runOnChange(
                () -> view.show(withShape
                        .getValue()
                        .map(selected -> shapePreview(selected, theme.getValue()))
                        .orElse(Figure.BLANK)),
                withShape,
                model.conditions,
                theme);
        return Controls.shownIf(view, withShape.map(Optional::isPresent));
    }

    private Figure shapePreview(Selection selection, Theme theme) {
        Task task = selection.dataset().task();
        Function<Conditions, BodyOutline> body = conditions ->
                task.domain(selection.dataset().grid(), conditions).requireBody();
        Conditions start = selection.spec().conditions();
        Conditions current = model.conditions.get().orElse(start);
        // The outlines are computed when the figure is drawn, off the FX thread.
        return (graphics, width, height) -> new ShapePreview(
                        body.apply(start), body.apply(current), task.cases().describe(current), theme)
                .draw(graphics, width, height);
    }

    private boolean imported() {
        return model.selectionModel
                .selection()
                .get()
                .flatMap(selected -> selected.dataset().task().imported())
                .isPresent();
    }

    private boolean hasInputs() {
        return model.selectionModel
                .selection()
                .get()
                .filter(selected -> !selected.dataset().task().inputs().isEmpty())
                .isPresent();
    }

    private String status(boolean moved, boolean unsolved) {
        if (hasInputs()) {
            return "The models need input fields, which only the dataset's own cases have.";
        }
        if (unsolved && imported()) {
            return "These are predictions only. Imported data has no solver here.";
        }
        if (unsolved) {
            return model.solving.get()
                    ? "The solver's job is in the bar below. Its flow will take the starting case's place."
                    : "These are predictions only. The solver gives their true error.";
        }
        return moved
                ? "The reference is the solver's flow for these conditions."
                : "Move a slider, and the ticked runs predict that flow.";
    }

    private void createSliders(Dataset dataset) {
        sliders = dataset.task().parameters().stream()
                .filter(parameter -> dataset.task().inputs().isEmpty())
                .flatMap(parameter -> ParameterSlider.of(parameter, dataset).stream())
                .toList();
        FormGrid fields = new FormGrid();
        for (ParameterSlider parameterSlider : sliders) {
            fields.with(parameterSlider.parameter().symbol(), parameterSlider.node());
            parameterSlider.slider().valueProperty().subscribe((before, after) -> {
                if (!updatingSliders) {
                    model.conditions.set(model.currentConditions()
                            .map(current ->
                                    current.with(parameterSlider.parameter().name(), parameterSlider.roundedValue())));
                }
            });
        }
        rows.getChildren().setAll(fields);
        showConditions();
    }

    private void showConditions() {
        updatingSliders = true;
        model.currentConditions()
                .ifPresent(current -> sliders.stream()
                        .filter(parameterSlider -> current.values()
                                .containsKey(parameterSlider.parameter().name()))
                        .forEach(parameterSlider -> parameterSlider.show(current)));
        updatingSliders = false;
    }
}
