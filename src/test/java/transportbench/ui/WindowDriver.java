package transportbench.ui;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;
import transportbench.Fixtures;
import transportbench.io.Disk;
import transportbench.plot.ContourFigure;
import transportbench.study.Comparison;
import transportbench.study.SampleData;
import transportbench.study.Workspace;
import transportbench.ui.common.FigureView;

/** Opens and works the real window, without a display, on the shipped samples and an empty workspace. */
abstract class WindowDriver {
    final FxRobot robot = new FxRobot();

    @TempDir
    Path temp;

    Workspace workspace;
    Stage stage;

    @BeforeEach
    void prepare() throws TimeoutException {
        workspace = new Workspace(Disk.real(temp), SampleData.contents(Fixtures.SAMPLES));
        FxToolkit.registerPrimaryStage();
    }

    @AfterEach
    void closeAndStopWorkers() {
        robot.interact(() -> stage.close());
        ProcessHandle.current().children().forEach(child -> {
            child.destroyForcibly();
            child.onExit().join();
        });
    }

    void open() {
        robot.interact(() -> {
            stage = new Stage();
            MainWindow.show(stage, workspace);
        });
        await("the first comparison", () -> labels().contains("FNO"));
    }

    void await(String what, Callable<Boolean> condition) {
        Fixtures.await(what, () -> WaitForAsyncUtils.waitForAsyncFx(60_000, condition));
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

    List<String> labels() {
        return comparison()
                .map(shown -> shown.predictions().stream().map(shown::label).toList())
                .orElse(List.of());
    }

    String text(String selector) {
        return stage.getScene().getRoot().lookupAll(selector).stream()
                .flatMap(node -> node.lookupAll(".label").stream())
                .filter(Node::isVisible)
                .map(label -> ((Labeled) label).getText())
                .collect(Collectors.joining(" | "));
    }

    void click(String selector) {
        await(selector, () -> find(selector) != null && find(selector).isVisible());
        WaitForAsyncUtils.waitForFxEvents();
        robot.clickOn(find(selector));
    }

    void type(String selector, String text) {
        robot.interact(() -> ((TextField) find(selector)).setText(text));
    }
}
