package transportbench.ui.forms;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import transportbench.base.Names;
import transportbench.base.Numbers;
import transportbench.io.Dataset;
import transportbench.io.FolderKind;
import transportbench.io.Recovery;
import transportbench.job.gpu.Availability;
import transportbench.model.Baseline;
import transportbench.model.Model;
import transportbench.model.Models;
import transportbench.tensor.Device;
import transportbench.train.DeviceChoice;
import transportbench.train.Plan;
import transportbench.train.Setting;
import transportbench.train.Settings;
import transportbench.train.Target;
import transportbench.ui.common.Actions;
import transportbench.ui.common.Controls;
import transportbench.ui.common.Fields;
import transportbench.ui.common.Latest;
import transportbench.ui.common.Overlay;
import transportbench.ui.library.Chooser;
import transportbench.ui.library.Library;

/** Asks for a model and its settings, and queues its training. What is left alone shows the preset's value. */
public final class TrainForm extends JobForm {
    private static final List<Setting> COMMON = List.of(Setting.PRESET, Setting.EPOCHS, Setting.SEED, Setting.DEVICE);

    private final Dataset dataset;
    private final ComboBox<Model> model = Controls.named(Controls.choice(Models.ALL, Model::title), "model");
    private final Map<Setting, SettingControl> controls = new EnumMap<>(Setting.class);
    private final Latest background = new Latest("plan");

    private final Availability cuda;

    private TrainForm(Dataset dataset, Availability cuda, Library library, Chooser chooser, Overlay overlay) {
        super(library, chooser, overlay);
        this.dataset = dataset;
        this.cuda = cuda;
    }

    /** The device cuda is offered only once a card has passed its test. Until then, a button runs {@code setUpCard}. */
    public static void open(Dataset dataset, Library library, Chooser chooser, Overlay overlay, Runnable setUpCard) {
        new Latest("card")
                .request(
                        library.workspace().gpu()::availability,
                        cuda -> {
                            TrainForm form = new TrainForm(dataset, cuda, library, chooser, overlay);
                            form.open(
                                    "Train on " + dataset.folder().getFileName(),
                                    "Train",
                                    FolderKind.RUN,
                                    form.content(setUpCard));
                        },
                        library.notice()::set);
    }

    private Node content(Runnable setUpCard) {
        Fields common = new Fields().with("Model", model);
        Fields left = Controls.growing(new Fields());
        Fields right = Controls.growing(new Fields());
        List<Setting> rest = Arrays.stream(Setting.values())
                .filter(setting -> !COMMON.contains(setting))
                .filter(setting ->
                        setting != Setting.MASK_ONLY || dataset.task().shaped())
                .filter(setting ->
                        setting != Setting.DISTRIBUTION || Recovery.of(dataset).isPresent())
                .toList();
        COMMON.forEach(setting -> common.with(
                setting.title(),
                setting == Setting.DEVICE && !cuda.passed()
                        ? Controls.row(
                                Controls.growing(control(setting)),
                                Actions.slim("Set up a GPU…", Feather.CPU, "set-up-gpu", setUpCard))
                        : control(setting)));
        rest.forEach(setting ->
                (rest.indexOf(setting) < (rest.size() + 1) / 2 ? left : right).with(setting.title(), control(setting)));
        HBox columns = new HBox(18, left, right);
        TitledPane more =
                Controls.named(Controls.styled(new TitledPane("More settings", columns), Styles.DENSE), "more");
        more.setExpanded(false);
        more.setAnimated(false);
        model.valueProperty().subscribe(chosen -> {
            name.setPromptText(library.workspace().freeName(FolderKind.RUN, chosen.name()));
            controls.forEach((setting, control) ->
                    control.node().setDisable(chosen instanceof Baseline && !setting.appliesToBaselines()));
            check();
        });
        return new VBox(10, common.with("Name", name), more);
    }

    private Node control(Setting setting) {
        List<String> choices = setting == Setting.DEVICE ? devices(cuda) : setting.choices();
        SettingControl control = new SettingControl(setting, choices, this::check);
        controls.put(setting, control);
        return control.node();
    }

    static List<String> devices(Availability cuda) {
        return Stream.of(DeviceChoice.values())
                .filter(choice -> choice != DeviceChoice.CUDA || cuda.passed())
                .map(Names::of)
                .toList();
    }

    /** A preview is made at every keystroke, so it goes by how things stood when the form opened. */
    private Target expected(DeviceChoice choice) {
        return switch (choice) {
            case AUTO -> cuda.target();
            case CPU -> Target.cpu(null);
            case CUDA -> new Target(Device.CUDA, cuda.card(), null);
        };
    }

    private Settings settings() {
        Map<Setting, String> given = new EnumMap<>(Setting.class);
        controls.forEach((setting, control) -> control.given().ifPresent(text -> given.put(setting, text)));
        return new Settings(given);
    }

    private void check() {
        Model chosen = model.getValue();
        Settings settings = settings();
        background.request(
                () -> Plan.of(dataset, chosen, settings, this::expected),
                plan -> {
                    plan.settings()
                            .given()
                            .forEach((setting, text) -> Objects.requireNonNull(controls.get(setting))
                                    .suggest(text));
                    String size = chosen instanceof Baseline
                            ? "Fitted in one go"
                            : Numbers.count(plan.parameters()) + " parameters (" + plan.sizes() + ")";
                    preview(
                            Stream.concat(
                                            Stream.of(
                                                    size + ". Cases: " + plan.split() + ".",
                                                    "Device: " + plan.compute().explained() + "."),
                                            plan.warnings().stream())
                                    .collect(Collectors.joining("\n")),
                            "");
                },
                failure -> preview("", failure));
    }

    @Override
    Consumer<Path> creation() {
        background.cancel();
        Model chosen = model.getValue();
        Settings settings = settings();
        return folder -> Plan.of(dataset, chosen, settings, library.workspace().gpu()::choose)
                .create(folder, false);
    }
}
