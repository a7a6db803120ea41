package transportbench.ui;

import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.TitledPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.controlsfx.control.NotificationPane;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;
import transportbench.Fixtures;
import transportbench.compare.Comparison;
import transportbench.compare.DistributionCache;
import transportbench.compare.view.ViewOptions;
import transportbench.io.AtomicFiles;
import transportbench.plot.core.LineChart;
import transportbench.plot.field.ContourFigure;
import transportbench.plot.field.PanelGrid;
import transportbench.plot.grid.Viewport;
import transportbench.plot.velocity.LevelFigure;
import transportbench.plot.velocity.VelocityFigure;
import transportbench.ui.common.FigureView;
import transportbench.workspace.SampleData;
import transportbench.workspace.Workspace;

/** Opens and drives the real window, without a display, on the shipped samples and an empty workspace. */
abstract class WindowDriver {
    /** Every window opens on the same cavity case, whose distribution takes a second to recover. */
    private static final DistributionCache DISTRIBUTIONS = new DistributionCache();

    final FxRobot robot = new FxRobot();

    @TempDir
    Path temp;

    Workspace workspace;
    Stage stage;
    /** The path that the fake file dialogs return. */
    Path dialogAnswer;

    private final FileDialogs dialogs = new FileDialogs() {
        @Override
        public Optional<Path> chooseFolder(String title) {
            return Optional.of(dialogAnswer);
        }

        @Override
        public void browse(Path page) {
            dialogAnswer = page;
        }

        @Override
        public List<Path> chooseFiles(String title) {
            return List.of(dialogAnswer);
        }

        @Override
        public Optional<Path> chooseSaveFile(String title, String stem, String extension) {
            return Optional.of(dialogAnswer);
        }
    };

    @BeforeEach
    void prepare() throws TimeoutException {
        workspace = new Workspace(AtomicFiles.canonical(temp), SampleData.contents(Fixtures.SAMPLES));
        // Drawing in software is most of a test's work, and only a benchmark needs every frame.
        System.setProperty("javafx.animation.pulse", isBenchmark() ? "60" : "20");
        FxToolkit.registerPrimaryStage();
    }

    private boolean isBenchmark() {
        return getClass().getName().endsWith("Benchmark");
    }

    @AfterEach
    void closeAndStopWorkers() {
        robot.interact(() -> stage.close());
        ProcessHandle.current().children().forEach(child -> {
            child.destroyForcibly();
            child.onExit().join();
        });
    }

    /** Opens the window with its left column, which lists the datasets and the runs. */
    void open() {
        openWithDefaultLayout();
        showLeftColumn();
    }

    void showLeftColumn() {
        robot.interact(() -> ((ToggleButton) find("#left-column")).setSelected(true));
        robot.interact(this::layOut);
    }

    void openWithDefaultLayout() {
        launch();
        await("the first comparison", () -> runLabels().contains("FNO + f"));
    }

    /** Shows the window, without waiting for its first comparison. */
    void launch() {
        robot.interact(() -> {
            stage = new Stage();
            MainWindow.show(
                    stage, workspace, dialogs, isBenchmark() ? new DistributionCache() : DISTRIBUTIONS, List.of());
        });
    }

    /** Waits for a condition. One that needs a node of a page or form that is still opening does not hold yet. */
    void await(String what, Callable<Boolean> condition) {
        Fixtures.await(
                what,
                () -> WaitForAsyncUtils.waitForAsyncFx(60_000, () -> {
                    try {
                        return condition.call();
                    } catch (NullPointerException missingNode) {
                        return false;
                    }
                }));
    }

    Node find(String selector) {
        return stage.getScene().lookup(selector);
    }

    Optional<ContourFigure> figure() {
        return Optional.of(((FigureView) find("#contours")).painted())
                .filter(ContourFigure.class::isInstance)
                .map(ContourFigure.class::cast);
    }

    Optional<Comparison> comparison() {
        return figure().map(figure -> figure.contours().comparison());
    }

    List<String> runLabels() {
        return comparison()
                .map(shown -> shown.predictions().stream()
                        .map(Comparison.Prediction::label)
                        .toList())
                .orElse(List.of());
    }

    String text(String selector) {
        return stage.getScene().getRoot().lookupAll(selector).stream()
                .flatMap(node -> node.lookupAll(".label").stream())
                .filter(Node::isVisible)
                .map(label -> ((Labeled) label).getText())
                .collect(Collectors.joining(" | "));
    }

    String notificationText() {
        NotificationPane pane = (NotificationPane) find("#job-notification");
        return pane.isShowing() ? pane.getText() : "";
    }

    /** Returns the whole text of a {@link TextFlow}. */
    String paragraphText(String selector) {
        return Stream.ofNullable((TextFlow) find(selector))
                .flatMap(flow -> flow.getChildren().stream())
                .map(piece -> piece instanceof Text words ? words.getText() : "[equation]")
                .collect(Collectors.joining());
    }

    void click(String selector) {
        await(selector, () -> find(selector) != null && find(selector).isVisible());
        // A dialog moves as its text arrives, so wait until the node stays still.
        AtomicReference<Bounds> last = new AtomicReference<>();
        Fixtures.await("a still " + selector, () -> {
            WaitForAsyncUtils.waitForFxEvents();
            Bounds bounds = WaitForAsyncUtils.waitForAsyncFx(60_000, () -> {
                layOut();
                return find(selector).localToScreen(find(selector).getLayoutBounds());
            });
            return bounds.equals(last.getAndSet(bounds));
        });
        robot.clickOn(find(selector));
        robot.interact(this::layOut);
    }

    /** Lays out the window without waiting for the next frame. */
    void layOut() {
        stage.getScene().getRoot().applyCss();
        stage.getScene().getRoot().layout();
    }

    void type(String selector, String text) {
        await(selector, () -> find(selector) != null);
        robot.interact(() -> ((TextField) find(selector)).setText(text));
    }

    ViewOptions view() {
        return figure().orElseThrow().contourView().view();
    }

    /** Selects a sample dataset by its title, and waits for its first comparison. */
    void selectDataset(String title) {
        robot.clickOn(robot.from(find(".side.left")).lookup(title).<Node>query());
        await(
                title,
                () -> comparison()
                                .filter(shown -> shown.task().title().equals(title))
                                .isPresent()
                        && runLabels().size() == 2);
    }

    /** Presses a button that opens a menu, and chooses the item whose text starts as given. */
    void chooseFromMenu(String button, String text) {
        robot.interact(() -> {
            ((Button) find(button)).fire();
            ContextMenu menu = (ContextMenu)
                    Window.getWindows().filtered(ContextMenu.class::isInstance).get(0);
            MenuItem item = menu.getItems()
                    .filtered(entry -> String.valueOf(entry.getText()).startsWith(text))
                    .get(0);
            if (item instanceof CheckMenuItem check) {
                check.setSelected(!check.isSelected());
            }
            item.fire();
            menu.hide();
        });
    }

    /** Selects a sample dataset in the bar above the page, and waits for its first comparison. */
    void chooseDataset(String title) {
        chooseFromMenu("#dataset", title);
        await(
                title,
                () -> comparison()
                                .filter(shown -> shown.task().title().equals(title))
                                .isPresent()
                        && runLabels().size() == 2);
    }

    void resize(int width, int height) {
        await("the size", () -> {
            stage.setFullScreen(false);
            stage.setX(0);
            stage.setY(0);
            stage.setWidth(width);
            stage.setHeight(height);
            return stage.getScene().getWidth() == width && stage.getScene().getHeight() == height;
        });
    }

    /** Returns a node and its descendants, as far as they are visible. */
    Stream<Node> visibleNodes(Node root, boolean intoScrollPanes) {
        if (!root.isVisible()) {
            return Stream.empty();
        }
        boolean opened = root instanceof Parent && (intoScrollPanes || !(root instanceof ScrollPane));
        return Stream.concat(
                Stream.of(root),
                opened
                        ? ((Parent) root)
                                .getChildrenUnmodifiable().stream()
                                        .flatMap(child -> visibleNodes(child, intoScrollPanes))
                        : Stream.empty());
    }

    void fireMenuItem(String text) {
        robot.interact(() -> ((MenuBar) find(".menu-bar"))
                .getMenus().stream()
                        .flatMap(menu -> menu.getItems().stream())
                        .filter(item -> String.valueOf(item.getText()).startsWith(text))
                        .findFirst()
                        .orElseThrow()
                        .fire());
        robot.interact(this::layOut);
    }

    void select(String selector, int item) {
        await(selector, () -> find(selector) != null);
        robot.interact(() -> ((ComboBox<?>) find(selector)).getSelectionModel().select(item));
    }

    /** Returns the screen position at fractions of the flow that a panel shows, measured from its lower left corner. */
    Point2D inPanel(int row, int column, double across, double up) {
        FigureView contours = (FigureView) find("#contours");
        PanelGrid grid = figure().orElseThrow().grid(contours.getWidth(), contours.getHeight());
        Viewport viewport = grid.viewport(view().camera());
        Rectangle2D panel = grid.panel(row, column);
        return contours.localToScreen(
                panel.getCenterX() + (across - 0.5) * viewport.coveredWidth() * panel.getWidth(),
                panel.getCenterY() - (up - 0.5) * viewport.coveredHeight() * panel.getHeight());
    }

    Optional<LineChart> chart(String selector) {
        return Optional.of(((FigureView) find(selector)).painted())
                .filter(LineChart.class::isInstance)
                .map(LineChart.class::cast);
    }

    Optional<VelocityFigure> velocities() {
        return Optional.of(((FigureView) find("#velocities")).painted())
                .filter(VelocityFigure.class::isInstance)
                .map(VelocityFigure.class::cast);
    }

    Optional<LevelFigure> levels() {
        return Optional.of(((FigureView) find("#velocities")).painted())
                .filter(LevelFigure.class::isInstance)
                .map(LevelFigure.class::cast);
    }

    /** Waits until the velocity space shows the reference's own distribution at that many points. */
    void awaitDistributions(int points) {
        await(
                "the reference's distribution",
                () -> velocities()
                        .map(VelocityFigure::readings)
                        .filter(readings -> readings.size() == points
                                && readings.stream()
                                        .noneMatch(reading ->
                                                reading.entries().get(0).reconstructed()))
                        .isPresent());
    }

    void openTrainForm() {
        click("#train");
        await("the form", () -> text("#summary").contains("Cases:"));
    }

    /** Opens the training form on a network that takes little time from the window. */
    void openTrainFormWithSmallNetwork() {
        openTrainForm();
        robot.interact(() -> ((TitledPane) find("#more")).setExpanded(true));
        type("#budget", "30k");
        type("#threads", "1");
    }
}
