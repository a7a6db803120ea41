package transportbench.ui;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.application.Application;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.stage.Stage;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import transportbench.compare.DistributionCache;
import transportbench.compare.view.DemoLayout;
import transportbench.demo.DemoFile;
import transportbench.plot.core.Theme;
import transportbench.ui.cases.CasesView;
import transportbench.ui.cases.CasesViewModel;
import transportbench.ui.common.ActionControls;
import transportbench.ui.common.Controls;
import transportbench.ui.common.ModalOverlay;
import transportbench.ui.common.SplitView;
import transportbench.ui.compare.CompareView;
import transportbench.ui.compare.CompareViewModel;
import transportbench.ui.compare.MeasurementMenu;
import transportbench.ui.demo.DemoBar;
import transportbench.ui.demo.DemoViewModel;
import transportbench.ui.forms.SimulateForm;
import transportbench.ui.jobs.JobBar;
import transportbench.ui.jobs.JobNotificationPane;
import transportbench.ui.leaderboard.LeaderboardView;
import transportbench.ui.leaderboard.LeaderboardViewModel;
import transportbench.ui.runs.RunActions;
import transportbench.ui.runs.RunsView;
import transportbench.ui.runs.RunsViewModel;
import transportbench.ui.scorecard.EvidenceOpener;
import transportbench.ui.scorecard.ScorecardView;
import transportbench.ui.scorecard.ScorecardViewModel;
import transportbench.ui.sidepanel.SidePanel;
import transportbench.ui.workspace.CasePlayer;
import transportbench.ui.workspace.SelectionBar;
import transportbench.ui.workspace.SelectionViewModel;
import transportbench.ui.workspace.Sidebar;
import transportbench.ui.workspace.TrustPrompt;
import transportbench.ui.workspace.WorkspaceViewModel;
import transportbench.workspace.Workspace;

/** Creates the view models and assembles the window's views beneath a toolbar of menus and main actions. */
public final class MainWindow {
    private final Stage stage;
    private final BorderPane page = new BorderPane();
    private final ModalOverlay overlay = new ModalOverlay(page);
    private final WorkspaceViewModel workspaceModel;
    private final WindowLayout layout;
    private final SelectionViewModel selectionModel;
    private final CompareViewModel compareModel;
    private final CasesViewModel casesModel;
    private final CasePlayer player;
    private final FileActions fileActions;
    private final OpenActions openHandler;
    private final DemoViewModel demoModel;
    private final DemoBar demoBar;

    private MainWindow(Stage stage, Workspace workspace, FileDialogs dialogs, DistributionCache distributions) {
        this.stage = stage;
        workspaceModel = new WorkspaceViewModel(workspace);
        layout = new WindowLayout(workspaceModel);
        // Set the theme before creating any control, which would load JavaFX's default stylesheet.
        layout.theme.subscribe(chosen -> Application.setUserAgentStylesheet(
                (chosen == Theme.DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet()));
        selectionModel = new SelectionViewModel(workspaceModel);
        compareModel = new CompareViewModel(workspaceModel, selectionModel, layout.theme, distributions);
        casesModel = new CasesViewModel(
                workspaceModel, selectionModel, isSectionShown(DemoLayout.Section.CASES), layout::showComparison);
        player = new CasePlayer(selectionModel, compareModel::showsSelectedCase);
        fileActions = new FileActions(dialogs, workspaceModel, selectionModel, compareModel, overlay);
        demoModel = new DemoViewModel(workspaceModel, selectionModel, compareModel, overlay, layout);
        demoBar = new DemoBar(
                demoModel,
                workspaceModel,
                overlay,
                layout.offersDemos,
                layout.presenting,
                stem -> dialogs.chooseSaveFileWithExtension("Save the demo", stem, DemoFile.EXTENSION));
        openHandler =
                new OpenActions(dialogs, workspaceModel, selectionModel, compareModel, overlay, layout, demoModel);
    }

    /** Shows the window and opens the given paths. Closing it leaves running jobs running and queued jobs queued. */
    static MainWindow show(
            Stage stage, Workspace workspace, FileDialogs dialogs, DistributionCache distributions, List<Path> paths) {
        MainWindow window = new MainWindow(stage, workspace, dialogs, distributions);
        window.open();
        if (paths.isEmpty()) {
            window.lastComparison().restore();
        } else {
            window.openHandler.open(paths);
        }
        return window;
    }

    void openPaths(List<Path> paths) {
        openHandler.open(paths);
    }

    void showNotice(String text) {
        workspaceModel.notice().set(text);
    }

    private void open() {
        CompareView comparePage = new CompareView(
                compareModel,
                layout.panes,
                new SidePanel(compareModel, layout.tab, fileActions, demoBar.offer()),
                fileActions,
                new MeasurementMenu(compareModel, overlay, openHandler::askForMeasurements));
        Node bars = Controls.shownIf(new VBox(toolbar(), selectionBar(comparePage.tools())), layout.presenting.not());
        page.setTop(new VBox(bars, noticeBar(), demoBar, presenterTitle()));
        page.setCenter(centre(comparePage));
        page.setBottom(new JobBar(workspaceModel, selectionModel, layout.theme));
        page.setMinSize(0, 0);

        openHandler.acceptDrops(page);
        Scene scene = new Scene(new PresentationScaler(new StackPane(page, overlay), layout));
        scene.addEventFilter(KeyEvent.KEY_PRESSED, new KeyBindings(selectionModel, demoModel, layout, overlay));
        // The software renderer clears a scene much faster than it paints a background.
        scene.getRoot().setStyle("-fx-background-color: null");
        scene.fillProperty()
                .bind(layout.theme.map(theme -> Color.rgb(
                        theme.background().getRed(),
                        theme.background().getGreen(),
                        theme.background().getBlue())));
        scene.getStylesheets().add(resource("workbench.css"));
        stage.setScene(scene);
        stage.setTitle("TransportBench");
        stage.getIcons().add(new Image(resource("icon.png")));
        stage.setOnCloseRequest(event -> {
            event.consume();
            demoModel.afterConfirmingDiscard(stage::close);
        });
        stage.setOnHiding(event -> {
            if (!demoModel.playing()) {
                lastComparison().save();
            }
            layout.save(stage, workspaceModel);
        });
        stage.setOnHidden(event -> {
            player.stop();
            layout.showComparison();
            workspaceModel.close();
        });
        layout.show(stage);
        page.requestFocus();
    }

    /** Returns the five pages, beside the left column and beneath any notification. */
    private Node centre(CompareView comparePage) {
        Supplier<Node> leaderboard = () -> new LeaderboardView(
                new LeaderboardViewModel(
                        workspaceModel, selectionModel, isSectionShown(DemoLayout.Section.LEADERBOARD)),
                fileActions::exportTable);
        RunsViewModel runsModel =
                new RunsViewModel(workspaceModel, isSectionShown(DemoLayout.Section.RUNS), layout.sweep);
        Node sections = new StackPane(
                Controls.shownIf(comparePage, isSectionShown(DemoLayout.Section.COMPARE)),
                Controls.lazyShownIf(
                        () -> new CasesView(casesModel, layout.theme, fileActions),
                        isSectionShown(DemoLayout.Section.CASES)),
                Controls.lazyShownIf(this::scorecard, isSectionShown(DemoLayout.Section.SCORECARD)),
                Controls.lazyShownIf(leaderboard, isSectionShown(DemoLayout.Section.LEADERBOARD)),
                Controls.lazyShownIf(() -> runsPage(runsModel), isSectionShown(DemoLayout.Section.RUNS)));
        TrustPrompt trustPrompt = new TrustPrompt(workspaceModel, selectionModel, overlay);
        Node sidebar = Controls.lazyShownIf(
                () -> new Sidebar(workspaceModel, selectionModel, overlay, trustPrompt, layout.theme),
                layout.leftColumnShown);
        Node notifications = new JobNotificationPane(
                new SplitView(
                        sections,
                        Side.LEFT,
                        sidebar,
                        layout.leftColumnShown,
                        layout.leftColumnWidth,
                        SplitView.Measure.SIDE_PIXELS),
                workspaceModel,
                this::reveal,
                run -> {
                    layout.section.set(DemoLayout.Section.RUNS);
                    runsModel.reveal(run);
                });
        notifications.setFocusTraversable(false);
        return notifications;
    }

    private Node runsPage(RunsViewModel runsModel) {
        return new RunsView(
                new RunActions(runsModel, selectionModel, overlay, layout::showComparison, openHandler.formDialogs()),
                layout.theme,
                fileActions);
    }

    private Node scorecard() {
        return new ScorecardView(
                new ScorecardViewModel(workspaceModel, selectionModel, isSectionShown(DemoLayout.Section.SCORECARD)),
                new EvidenceOpener(
                        workspaceModel, selectionModel, compareModel, casesModel, layout.section::set, tab -> {
                            layout.tab.set(tab);
                            layout.panes.rightColumnShown.set(true);
                        }));
    }

    private ObservableValue<Boolean> isSectionShown(DemoLayout.Section section) {
        return layout.section.isEqualTo(section);
    }

    private void reveal(Path folder) {
        layout.showComparison();
        selectionModel.reveal(folder);
    }

    private LastComparison lastComparison() {
        return new LastComparison(workspaceModel, compareModel);
    }

    private Node toolbar() {
        Node sections = Controls.segments(
                layout.section,
                section -> new ToggleButton(
                        Controls.caption(section),
                        new FontIcon(
                                switch (section) {
                                    case COMPARE -> Feather.COLUMNS;
                                    case CASES -> Feather.MAP;
                                    case LEADERBOARD -> Feather.BAR_CHART_2;
                                    case RUNS -> Feather.LIST;
                                    case SCORECARD -> Feather.CLIPBOARD;
                                })));
        Button train = ActionControls.button(
                "Train…",
                Feather.PLAY,
                () -> selectionModel
                        .selection()
                        .get()
                        .ifPresent(selected -> openHandler.train(selected.dataset(), Optional.empty())));
        train.disableProperty().bind(selectionModel.selection().map(Optional::isEmpty));
        ImageView icon = new ImageView(new Image(resource("icon.png"), 48, 48, true, true));
        icon.setFitWidth(24);
        icon.setFitHeight(24);
        return Controls.styled(
                Controls.row(
                        Controls.styled(
                                Controls.row(
                                        icon,
                                        new MainMenuBar(
                                                        openHandler,
                                                        fileActions,
                                                        layout,
                                                        player,
                                                        casesModel,
                                                        overlay,
                                                        demoBar)
                                                .bar(stage)),
                                "brand"),
                        sections,
                        Controls.spacer(),
                        Controls.withId(
                                ActionControls.button(
                                        "Simulate…",
                                        Feather.WIND,
                                        () -> SimulateForm.open(workspaceModel, selectionModel, overlay)),
                                "simulate"),
                        Controls.withId(Controls.styled(train, Styles.ACCENT), "train"),
                        Controls.withId(
                                ActionControls.iconButton(
                                        "Light or dark", Feather.MOON, () -> layout.dark.set(!layout.dark.get())),
                                "theme")),
                "top-bar");
    }

    private Node selectionBar(Node compareTools) {
        SelectionBar bar =
                new SelectionBar(workspaceModel, selectionModel, player, layout.theme, layout.leftColumnShown);
        bar.getChildren()
                .add(Controls.shownIf(Controls.growing(compareTools), isSectionShown(DemoLayout.Section.COMPARE)));
        return bar;
    }

    /** Returns the line that names the field and the case in a presentation without a demo. */
    private Node presenterTitle() {
        Label title = Controls.withId(new Label(), "presenter-title");
        title.textProperty().bind(compareModel.title());
        return Controls.shownIf(
                title, demoModel.active().flatMap(active -> layout.presenting.map(on -> on && !active)));
    }

    private Node noticeBar() {
        Label text = Controls.withId(Controls.growing(Controls.errorLabel()), "notice");
        text.textProperty().bind(workspaceModel.notice());
        HBox bar = Controls.row(
                text,
                ActionControls.iconButton(
                        "Dismiss", Feather.X, () -> workspaceModel.notice().set("")));
        return Controls.shownIf(
                Controls.styled(bar, "top-bar"), workspaceModel.notice().isNotEmpty());
    }

    private static String resource(String name) {
        return Objects.requireNonNull(MainWindow.class.getResource(name), name).toExternalForm();
    }
}
