package transportbench.ui.forms;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import transportbench.base.EnumNames;
import transportbench.base.Numbers;
import transportbench.field.Conditions;
import transportbench.field.Grid;
import transportbench.field.SamplePoint;
import transportbench.io.FolderKind;
import transportbench.job.SimulationJob;
import transportbench.task.CaseOption;
import transportbench.task.CaseTables;
import transportbench.task.ConeOptions;
import transportbench.task.Quality;
import transportbench.task.SimulatedTask;
import transportbench.task.SolverOptions;
import transportbench.task.Task;
import transportbench.task.builtin.Tasks;
import transportbench.tensor.device.Hardware;
import transportbench.ui.common.Controls;
import transportbench.ui.common.FormGrid;
import transportbench.ui.common.LatestRequestRunner;
import transportbench.ui.common.ModalOverlay;
import transportbench.ui.workspace.SelectionViewModel;
import transportbench.ui.workspace.WorkspaceViewModel;

/** Asks for a task and its cases, and queues their simulation. */
public final class SimulateForm extends JobForm {
    private final ComboBox<SimulatedTask> task = Controls.withId(Controls.choice(Tasks.ALL, Task::title), "task");
    private final ObjectProperty<Quality> quality = new SimpleObjectProperty<>(SolverOptions.DEFAULT.quality());
    private final ComboBox<Integer> order =
            Controls.choice(List.of(2, 1), value -> value == 1 ? "First, as in the paper" : "Second");
    private final TextField seed =
            Controls.withTooltip(new TextField(), "Fixes the random numbers, whatever the number of threads.");
    private final TextField samplePoints = Controls.withId(
            Controls.withTooltip(
                    new TextField(),
                    "Points where the molecules are counted by their velocities, as X,Y with semicolons between."),
            "sample-at");
    private final ObjectProperty<ConeOptions.Gas> gas = new SimpleObjectProperty<>(ConeOptions.DEFAULT.gas());
    private final CheckBox exchange = Controls.withId(
            Controls.withTooltip(
                    new CheckBox("V-V exchange"),
                    "Molecules exchange quanta with each other. The paper's gas does not list this."),
            "vv");
    private final TextField rows = Controls.withId(
            Controls.withTooltip(
                    new TextField(), "The rows on which the flow is stored. The paper has 17, and 65 show the shocks."),
            "rows");
    private final Map<String, TextField> caseFields = new LinkedHashMap<>();
    private final VBox content = new VBox();

    private SimulateForm(WorkspaceViewModel workspaceModel, SelectionViewModel selectionModel, ModalOverlay overlay) {
        super(workspaceModel, selectionModel, overlay);
        selectionModel
                .selection()
                .get()
                .map(selected -> selected.dataset().task())
                .filter(SimulatedTask.class::isInstance)
                .map(simulated -> Tasks.named(simulated.name()))
                .ifPresent(task::setValue);
        seed.setPromptText(Long.toString(SolverOptions.DEFAULT.seed()));
        rows.setPromptText(Integer.toString(ConeOptions.DEFAULT_ROWS));
        exchange.setSelected(true);
        exchange.disableProperty().bind(gas.isNotEqualTo(ConeOptions.Gas.STATE_TO_STATE));
        task.valueProperty().subscribe(this::layOut);
        samplePoints.setPromptText("none; or such as -0.9,0; 1,0.5");
        Controls.runOnChange(
                this::validate, quality, gas, rows.textProperty(), seed.textProperty(), samplePoints.textProperty());
    }

    public static void open(
            WorkspaceViewModel workspaceModel, SelectionViewModel selectionModel, ModalOverlay overlay) {
        SimulateForm form = new SimulateForm(workspaceModel, selectionModel, overlay);
        form.open("Simulate a dataset", "Simulate", FolderKind.DATASET, form.content);
    }

    private void layOut(SimulatedTask chosen) {
        FormGrid fields = new FormGrid().with("Task", task);
        caseFields.clear();
        for (CaseOption option : chosen.cases().options()) {
            TextField list = Controls.withId(Controls.withTooltip(new TextField(), option.help()), option.name());
            list.setPromptText(option.hint());
            list.textProperty().subscribe(this::validate);
            caseFields.put(option.name(), list);
            fields.with(option.label(), list);
        }
        name.setPromptText(workspaceModel.workspace().unusedName(FolderKind.DATASET, chosen.name()));
        fields.with(
                "Quality",
                Controls.withId(
                        Controls.withTooltip(Controls.choice(quality), "Draft is the quickest, and is for teaching."),
                        "quality"));
        if (chosen.statistical()) {
            fields.with("Seed", seed).with("Sample at", samplePoints);
        }
        if (chosen.solver().supportsFirstOrder()) {
            fields.with("Order", order);
        }
        if (chosen.solver().hasConeOptions()) {
            Node gases =
                    Controls.withId(Controls.choice(gas, model -> StringUtils.capitalize(EnumNames.of(model))), "gas");
            fields.with("Gas", Controls.row(gases, exchange)).with("Rows", rows);
        }
        content.getChildren().setAll(fields.with("Name", name));
        validate();
    }

    private void validate() {
        LatestRequestRunner.attempt(
                        () -> {
                            List<Conditions> cases = CaseTables.of(task.getValue(), typedCaseOptions());
                            SolverOptions options = options().get();
                            SimulationJob.check(task.getValue(), cases, options);
                            Grid grid = task.getValue().with(options).grid();
                            return "%s on a %d x %d grid. You can browse them as they arrive."
                                    .formatted(
                                            Numbers.countWithNoun(cases.size(), "case"), grid.rows(), grid.columns());
                        },
                        summary -> showSummary(summary, ""),
                        failure -> showSummary("", failure))
                .run();
    }

    private Map<String, String> typedCaseOptions() {
        return caseFields.entrySet().stream()
                .filter(list -> !list.getValue().getText().isBlank())
                .collect(Collectors.toMap(
                        Map.Entry::getKey, list -> list.getValue().getText()));
    }

    /** Reads the controls at once, and returns a supplier that parses and validates their values. */
    private Supplier<SolverOptions> options() {
        Quality chosen = quality.get();
        boolean statistical = task.getValue().statistical();
        int schemeOrder =
                task.getValue().solver().supportsFirstOrder() ? order.getValue() : SolverOptions.DEFAULT.order();
        String typed = statistical && !seed.getText().isBlank() ? seed.getText() : seed.getPromptText();
        String points = statistical ? samplePoints.getText() : "";
        Supplier<ConeOptions> cone =
                task.getValue().solver().hasConeOptions() ? coneOptions() : () -> ConeOptions.DEFAULT;
        return () -> new SolverOptions(chosen, schemeOrder, Numbers.parseLong("seed", typed.strip()))
                .withSamplePoints(Stream.of(points.split(";"))
                        .filter(point -> !point.isBlank())
                        .map(SamplePoint::parse)
                        .toList())
                .with(cone.get());
    }

    private Supplier<ConeOptions> coneOptions() {
        ConeOptions.Gas chosen = gas.get();
        boolean exchanges = exchange.isSelected() || exchange.isDisabled();
        String typed =
                rows.getText().isBlank() ? rows.getPromptText() : rows.getText().strip();
        return () -> {
            long count = Numbers.parseLong("rows", typed);
            Numbers.requireWithin("rows", (double) count, ConeOptions.MIN_ROWS, ConeOptions.MAX_ROWS);
            return new ConeOptions(chosen, exchanges, (int) count);
        };
    }

    @Override
    Consumer<Path> jobCreator() {
        SimulatedTask chosen = task.getValue();
        Map<String, String> typed = typedCaseOptions();
        Supplier<SolverOptions> options = options();
        return folder ->
                SimulationJob.plan(folder, chosen, CaseTables.of(chosen, typed), options.get(), Hardware.cores());
    }
}
