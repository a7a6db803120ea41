package transportbench.ui.forms;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.apache.commons.io.FilenameUtils;
import org.kordamp.ikonli.feather.Feather;
import transportbench.base.EnumNames;
import transportbench.base.Numbers;
import transportbench.dataset.Dataset;
import transportbench.distribution.DistributionSource;
import transportbench.io.FolderKind;
import transportbench.job.gpu.GpuAvailability;
import transportbench.model.FittedModel;
import transportbench.model.InputMode;
import transportbench.model.ModelType;
import transportbench.model.UserModule;
import transportbench.model.zoo.Models;
import transportbench.run.ModuleFile;
import transportbench.run.Run;
import transportbench.run.TrainingPlan;
import transportbench.run.config.DeviceChoice;
import transportbench.run.config.ResolvedDevice;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;
import transportbench.runtable.RunOptions;
import transportbench.runtable.RunSummary;
import transportbench.tensor.device.Device;
import transportbench.ui.common.ActionControls;
import transportbench.ui.common.Controls;
import transportbench.ui.common.FormGrid;
import transportbench.ui.common.LatestRequestRunner;
import transportbench.ui.common.ModalOverlay;
import transportbench.ui.workspace.SelectionViewModel;
import transportbench.ui.workspace.WorkspaceViewModel;

/**
 * Asks for a model and its options, and queues its training. An option that is not set shows the preset's value. A
 * user's module must pass its check before the job can start.
 */
public final class TrainForm extends JobForm {
    private static final List<TrainingOption> COMMON =
            List.of(TrainingOption.PRESET, TrainingOption.EPOCHS, TrainingOption.SEED, TrainingOption.DEVICE);

    private final Dataset dataset;
    private final ComboBox<ModelType> model = Controls.withId(
            Controls.choice(
                    Stream.concat(Models.ALL.stream(), Stream.of(UserModule.ANY))
                            .toList(),
                    type -> type instanceof UserModule ? "Your module…" : type.title()),
            "model");
    private final Map<TrainingOption, TrainingOptionControl> controls = new EnumMap<>(TrainingOption.class);
    private final LatestRequestRunner background = new LatestRequestRunner("plan");
    private final GpuAvailability cuda;
    private final VBox content = new VBox(10);
    private final ModuleSection module;

    /** The run whose settings the form starts with. */
    private final Optional<Run> original;

    /** The model that would be trained. A user's module stands here once it has passed its check. */
    private ModelType chosen = model.getValue();

    private TrainForm(
            Dataset dataset,
            GpuAvailability cuda,
            Optional<Run> original,
            WorkspaceViewModel workspaceModel,
            SelectionViewModel selectionModel,
            ModalOverlay overlay,
            FormDialogs dialogs) {
        super(workspaceModel, selectionModel, overlay);
        this.dataset = dataset;
        this.cuda = cuda;
        this.original = original;
        ModuleField file = new ModuleField(
                "An untrained TorchScript file",
                ActionControls.slimButton(
                        "Choose…",
                        Feather.FOLDER,
                        "choose-module",
                        () -> dialogs.chooseModule().get().ifPresent(this::chooseModule)),
                new ModuleConsent(workspaceModel, overlay, this::show),
                this::validate);
        module = new ModuleSection(dataset, original.flatMap(ModuleFile::of), file, this, background);
        layOut(dialogs.setUpGpu());
        // Closing the form stops a module's check.
        content.sceneProperty().subscribe((before, scene) -> {
            if (scene == null) {
                background.cancel();
            }
        });
    }

    /**
     * Opens the form. It offers the CUDA device only after a GPU has passed its self-test, and until then shows a
     * button that sets one up.
     *
     * @param module the file of a user's module to start with
     */
    public static void open(
            Dataset dataset,
            Optional<Path> module,
            WorkspaceViewModel workspaceModel,
            SelectionViewModel selectionModel,
            ModalOverlay overlay,
            FormDialogs dialogs) {
        open(dataset, Optional.empty(), module, workspaceModel, selectionModel, overlay, dialogs);
    }

    /** Opens the form with a run's model and settings filled in. The run itself is left as it is. */
    public static void openAgain(
            RunSummary run,
            WorkspaceViewModel workspaceModel,
            SelectionViewModel selectionModel,
            ModalOverlay overlay,
            FormDialogs dialogs) {
        Optional<Path> module = ModuleFile.of(run.run()).map(ModuleFile::path);
        open(run.dataset(), Optional.of(run.run()), module, workspaceModel, selectionModel, overlay, dialogs);
    }

    /** Returns whether the form can train a run's model again. */
    public static boolean canRepeat(Run run) {
        return RunOptions.model(run).isPresent() || ModuleFile.of(run).isPresent();
    }

    private static void open(
            Dataset dataset,
            Optional<Run> original,
            Optional<Path> module,
            WorkspaceViewModel workspaceModel,
            SelectionViewModel selectionModel,
            ModalOverlay overlay,
            FormDialogs dialogs) {
        new LatestRequestRunner("card")
                .request(
                        workspaceModel.workspace().gpu()::availability,
                        cuda -> {
                            TrainForm form = new TrainForm(
                                    dataset, cuda, original, workspaceModel, selectionModel, overlay, dialogs);
                            form.show();
                            module.ifPresent(form::chooseModule);
                        },
                        workspaceModel.notice()::set);
    }

    private void show() {
        open(
                original.map(run -> "Train " + run.displayName() + " again")
                        .orElse("Train on " + dataset.folder().getFileName()),
                "Train",
                FolderKind.RUN,
                new VBox(content));
        validate();
    }

    private void chooseModule(Path file) {
        model.setValue(UserModule.ANY);
        module.choose(file);
    }

    private void layOut(Runnable setUpGpu) {
        FormGrid common = new FormGrid().with("Model", model);
        FormGrid left = Controls.growing(new FormGrid());
        FormGrid right = Controls.growing(new FormGrid());
        List<TrainingOption> advanced = Arrays.stream(TrainingOption.values())
                .filter(option -> !COMMON.contains(option))
                .filter(option -> option != TrainingOption.MASK_ONLY
                        || dataset.task().cases().describesShape()
                        || original.filter(run -> run.manifest().protocol().input() == InputMode.MASK)
                                .isPresent())
                .filter(option -> option != TrainingOption.DISTRIBUTION
                        || DistributionSource.of(dataset).isPresent())
                .toList();
        Map<String, Node> rows = new LinkedHashMap<>();
        COMMON.forEach(option -> rows.put(
                option.title(),
                option == TrainingOption.DEVICE && !cuda.selfTestPassed()
                        ? Controls.row(
                                Controls.growing(Controls.named(control(option), option.title())),
                                ActionControls.slimButton("Set up a GPU…", Feather.CPU, "set-up-gpu", setUpGpu))
                        : control(option)));
        rows.put("Name", name);
        advanced.forEach(option -> (advanced.indexOf(option) < (advanced.size() + 1) / 2 ? left : right)
                .with(option.title(), control(option)));
        HBox columns = new HBox(18, left, right);
        TitledPane more =
                Controls.withId(Controls.styled(new TitledPane("More settings", columns), Styles.DENSE), "more");
        more.setAnimated(false);
        more.setExpanded(original.isPresent());
        original.ifPresent(this::fill);
        model.valueProperty().subscribe(type -> {
            // The first row stays, so that its control keeps the focus.
            common.getChildren().removeIf(child -> GridPane.getRowIndex(child) > 0);
            if (type instanceof UserModule) {
                module.addTo(common);
                name.setPromptText("");
            }
            rows.forEach(common::with);
            controls.forEach((option, control) ->
                    control.node().setDisable(type instanceof FittedModel && !option.appliesToBaselines()));
        });
        model.valueProperty().subscribe((before, after) -> validate());
        content.getChildren().setAll(common, more);
    }

    private void fill(Run run) {
        RunOptions.model(run).ifPresent(model::setValue);
        Map<TrainingOption, String> given = RunOptions.toRepeat(run, dataset).given();
        controls.forEach(
                (option, control) -> Optional.ofNullable(given.get(option)).ifPresent(control::fill));
        // A number of bands implies the features, which could otherwise not be switched off.
        TrainingOptionControl bands = Objects.requireNonNull(controls.get(TrainingOption.BANDS));
        ((CheckBox) Objects.requireNonNull(controls.get(TrainingOption.FOURIER)).node())
                .selectedProperty()
                .subscribe((before, on) -> {
                    if (!on) {
                        bands.fill("");
                        validate();
                    }
                });
    }

    /** Says how a plan differs from the run that is trained again. */
    private Stream<String> changes(TrainingPlan plan) {
        return original.stream().map(run -> {
            List<String> changes = RunOptions.changes(run, plan);
            return changes.isEmpty()
                    ? "No setting differs from " + run.displayName() + "."
                    : "Changed: " + String.join("; ", changes) + ".";
        });
    }

    private Node control(TrainingOption option) {
        List<String> choices = option == TrainingOption.DEVICE ? devices(cuda) : option.choices();
        TrainingOptionControl control = new TrainingOptionControl(option, choices, this::validate);
        controls.put(option, control);
        return control.node();
    }

    static List<String> devices(GpuAvailability cuda) {
        return Stream.of(DeviceChoice.values())
                .filter(choice -> choice != DeviceChoice.CUDA || cuda.selfTestPassed())
                .map(EnumNames::of)
                .toList();
    }

    /**
     * Resolves the device from the GPU's state when the form opened, because the preview is updated at every keystroke.
     */
    private ResolvedDevice expectedDevice(DeviceChoice choice) {
        return switch (choice) {
            case AUTO -> cuda.autoDevice();
            case CPU -> ResolvedDevice.cpu(null);
            case CUDA -> new ResolvedDevice(Device.CUDA, cuda.card(), null);
        };
    }

    private TrainingOptions options() {
        Map<TrainingOption, String> given = new EnumMap<>(TrainingOption.class);
        controls.forEach((option, control) -> control.given().ifPresent(text -> given.put(option, text)));
        return new TrainingOptions(given);
    }

    private void validate() {
        chosen = model.getValue();
        TrainingOptions options = options();
        start.setDisable(chosen instanceof UserModule);
        if (chosen instanceof UserModule) {
            // All modules have the same defaults, so these are shown before there is a file.
            plan(
                    options,
                    defaults -> module.check(options, (checked, warnings) -> {
                        chosen = checked;
                        preview(options, warnings);
                    }));
        } else {
            preview(options, List.of());
        }
    }

    /** Plans the chosen model's training in the background, and shows the values that the unset options get. */
    private void plan(TrainingOptions options, Consumer<TrainingPlan> next) {
        ModelType type = chosen;
        background.request(
                () -> TrainingPlan.of(dataset, type, options, this::expectedDevice),
                plan -> {
                    plan.options()
                            .given()
                            .forEach((option, text) ->
                                    Objects.requireNonNull(controls.get(option)).suggest(text));
                    next.accept(plan);
                },
                this::showFailure);
    }

    private void preview(TrainingOptions options, List<String> moduleWarnings) {
        name.setPromptText(
                workspaceModel.workspace().unusedName(FolderKind.RUN, FilenameUtils.removeExtension(chosen.name())));
        plan(options, plan -> {
            start.setDisable(false);
            showSummary(
                    Stream.of(
                                    changes(plan),
                                    Stream.of(
                                            size(plan) + ". Cases: " + plan.split() + ".",
                                            "Device: " + plan.deviceConfig().describeWithReason() + "."),
                                    moduleWarnings.stream(),
                                    plan.warnings().stream())
                            .flatMap(Function.identity())
                            .collect(Collectors.joining("\n")),
                    "");
        });
    }

    private static String size(TrainingPlan plan) {
        String count = Numbers.abbreviatedCount(plan.parameters()) + " parameters";
        if (plan.model() instanceof UserModule) {
            return plan.model().name() + " has passed its check, with " + count;
        }
        return plan.model() instanceof FittedModel ? "Fitted in one go" : count + " (" + plan.sizes() + ")";
    }

    @Override
    Consumer<Path> jobCreator() {
        background.cancel();
        ModelType type = chosen;
        TrainingOptions options = options();
        return folder -> TrainingPlan.of(
                        dataset, type, options, workspaceModel.workspace().gpu()::choose)
                .create(folder, false);
    }
}
