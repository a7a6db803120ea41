package transportbench.ui.forms;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import transportbench.base.Numbers;
import transportbench.field.Grid;
import transportbench.field.Parameter;
import transportbench.io.FolderKind;
import transportbench.job.Simulation;
import transportbench.task.CaseTables;
import transportbench.task.Quality;
import transportbench.task.SolverOptions;
import transportbench.task.Task;
import transportbench.task.Tasks;
import transportbench.tensor.Hardware;
import transportbench.ui.common.Controls;
import transportbench.ui.common.Fields;
import transportbench.ui.common.Latest;
import transportbench.ui.common.Overlay;
import transportbench.ui.library.Chooser;
import transportbench.ui.library.Library;

/** Asks for a task and its cases, and queues their simulation. */
public final class SimulateForm extends JobForm {
    private final ComboBox<Task> task = Controls.choice(Tasks.ALL, Task::title);
    private final ObjectProperty<Quality> quality = new SimpleObjectProperty<>(SolverOptions.DEFAULT.quality());
    private final ComboBox<Integer> order =
            Controls.choice(List.of(2, 1), each -> each == 1 ? "First, as in the paper" : "Second");
    private final Map<String, TextField> lists = new LinkedHashMap<>();
    private final VBox content = new VBox();

    private SimulateForm(Library library, Chooser chooser, Overlay overlay) {
        super(library, chooser, overlay);
        task.valueProperty().subscribe(this::layOut);
    }

    public static void open(Library library, Chooser chooser, Overlay overlay) {
        SimulateForm form = new SimulateForm(library, chooser, overlay);
        form.open("Simulate a dataset", "Simulate", FolderKind.DATASET, form.content);
    }

    private void layOut(Task chosen) {
        Fields fields = new Fields().with("Task", task);
        lists.clear();
        for (Parameter parameter : chosen.parameters()) {
            TextField list = Controls.named(new TextField(), parameter.name());
            list.setPromptText("The paper's values, or a comma-separated list");
            list.textProperty().subscribe(this::check);
            lists.put(
                    parameter.name(),
                    Controls.explained(
                            list,
                            "From " + Numbers.plain(parameter.lowest()) + " to " + Numbers.plain(parameter.highest())
                                    + "."));
            fields.with(parameter.symbol(), list);
        }
        name.setPromptText(library.workspace().freeName(FolderKind.DATASET, chosen.name()));
        content.getChildren()
                .setAll(fields.with("Quality", Controls.choice(quality))
                        .with("Order", order)
                        .with("Name", name));
        check();
    }

    private void check() {
        Grid grid = task.getValue().grid();
        Latest.attempt(
                        () -> CaseTables.of(task.getValue(), typed()),
                        cases -> preview(
                                "%s on a %d x %d grid. You can browse them as they arrive."
                                        .formatted(Numbers.counted(cases.size(), "case"), grid.rows(), grid.columns()),
                                ""),
                        failure -> preview("", failure))
                .run();
    }

    private Map<String, String> typed() {
        return lists.entrySet().stream()
                .filter(list -> !list.getValue().getText().isBlank())
                .collect(Collectors.toMap(
                        Map.Entry::getKey, list -> list.getValue().getText()));
    }

    @Override
    Consumer<Path> creation() {
        Task chosen = task.getValue();
        Map<String, String> typed = typed();
        SolverOptions options = new SolverOptions(quality.get(), order.getValue(), SolverOptions.DEFAULT.seed());
        return folder -> Simulation.plan(folder, chosen, CaseTables.of(chosen, typed), options, Hardware.cores());
    }
}
