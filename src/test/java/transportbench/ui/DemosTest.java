package transportbench.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.testfx.util.WaitForAsyncUtils;
import transportbench.Fixtures;
import transportbench.compare.view.DemoLayout;
import transportbench.compare.view.FlowLabel;
import transportbench.demo.DemoFile;
import transportbench.demo.DemoStep;
import transportbench.demo.LiveTraining;
import transportbench.demo.TextPlaceholder;
import transportbench.importer.ImportFixtures;
import transportbench.io.AtomicFiles;
import transportbench.io.Json;
import transportbench.job.Job;

class DemosTest extends WindowDriver {
    @Test
    void everyStepOfEveryShippedDemoShowsItsViewAndItsNumbers() {
        open();
        for (DemoFile.Listing cover : DemoFile.shipped()) {
            DemoFile file = DemoFile.read(cover.file());
            await("the offer", () -> text(".demo-card").contains(cover.title()));
            WaitForAsyncUtils.waitForFxEvents();
            robot.interact(() -> robot.lookup(cover.title()).query().getParent().requestFocus());
            robot.push(KeyCode.ENTER);
            List<DemoStep> steps = file.demo().steps();
            for (DemoStep step : steps) {
                await(step.title(), () -> text("#step-title").equals(step.title()) && shows(step));
                assertThat(paragraphText("#step-text") + paragraphText("#step-exercise"))
                        .doesNotContain("{", "\\", "cannot be set")
                        .contains("Try: ");
                assertThat(text("#problem") + text("#notice")).isEmpty();
                if (step.equals(steps.get(steps.size() - 1))) {
                    // Cancel any live training, which would only delay the next demo.
                    AtomicFiles.list(temp.resolve("runs")).forEach(run -> new Job(run).cancel());
                }
                click(steps.indexOf(step) < steps.size() - 1 ? "#next-step" : "#close-demo");
            }
        }
        assertThat(AtomicFiles.list(temp.resolve("runs")))
                .map(AtomicFiles::fileName)
                .containsExactly("demo-deeponet-1", "demo-pod-1");
    }

    private boolean shows(DemoStep step) {
        if (step.layout().section() == DemoLayout.Section.LEADERBOARD) {
            return find(".table-view") instanceof TableView<?> table
                    && table.getItems().size() > 8;
        }
        Optional<LiveTraining> live = Optional.ofNullable(step.liveTraining());
        return comparison()
                        .filter(shown -> shown.dataset().equals(step.spec().dataset())
                                && shown.index() == step.spec().index()
                                && shown.predictions().size()
                                        == step.spec().runs().size()
                                                + live.stream().count()
                                && live.filter(training -> training.epoch() > 0
                                                && shown.spec().epoch() < training.epoch() * 0.9)
                                        .isEmpty())
                        .isPresent()
                && view().field().equals(step.view().field())
                && view().camera().equals(step.view().camera())
                && view().layers().equals(step.view().layers())
                && (!step.view().velocities().shown()
                        || levels().isPresent()
                        || velocities()
                                .filter(figure -> figure.readings().stream()
                                        .noneMatch(reading ->
                                                reading.entries().get(0).reconstructed()))
                                .isPresent())
                && !paragraphText("#step-text").contains(TextPlaceholder.ABSENT)
                && text("#step-caveat").isEmpty();
    }

    @Test
    void stepTextFollowsTheSelectedCaseAndArrowKeysStepThroughAPresentation() {
        open();
        await("the demos", () -> find(".demo-card") != null);
        robot.interact(() -> find(".demo-card").requestFocus());
        robot.push(KeyCode.ENTER);
        await("the first step", () -> paragraphText("#step-text").contains("Mach 6.2"));
        click("#next-case");
        await(
                "another case",
                () -> paragraphText("#step-text").contains("Mach 6.9")
                        && text("#step-caveat").contains("words were written"));
        click("#step-back");
        await("the step again", () -> paragraphText("#step-text").contains("Mach 6.2"));
        click(".term");
        await("the term's meaning", () -> text("#meaning").contains("speed of sound"));

        double normalHeight = find("#step-text")
                .localToScene(find("#step-text").getLayoutBounds())
                .getHeight();
        click("#present");
        await(
                "large type",
                () -> find("#step-text")
                                .localToScene(find("#step-text").getLayoutBounds())
                                .getHeight()
                        > 1.5 * normalHeight);
        assertThat(find(".side.left")).isNull();
        assertThat(paragraphText("#step-text")).contains("The Knudsen number [equation] is 0.06");
        assertThat(view().labels()).map(FlowLabel::text).contains("Bow shock");
        robot.type(KeyCode.RIGHT);
        await("the second step", () -> text("#step-count").startsWith("2 of"));
        robot.type(KeyCode.ESCAPE);
        await("the columns", () -> find(".side.left") != null);
        click("#close-demo");
        await("the comparison from before", () -> runLabels().contains("FNO + f"));
        selectDataset("Cylinder");
    }

    @Test
    void aNewDemoIsSavedAndReopenedWithItsMarkupShownLiterally() {
        open();
        fireMenuItem("Make a demo");
        type("#demo-name", "Lecture 1");
        type("#edit-title", "_First_");
        robot.interact(() -> ((TextArea) find("#edit-text")).setText("<b>Kn</b> & {parameter kn}"));
        click("#add-step");
        selectDataset("Cylinder");
        click("#close-editor");
        await("the question", () -> text(".card-sheet").contains("not saved"));
        robot.clickOn("Cancel");
        dialogAnswer = temp.resolve("lecture");
        click("#save-demo");
        await("the file", () -> Files.exists(temp.resolve("lecture.demo")));
        dialogAnswer = temp.resolve("lecture.demo");
        assertThat(DemoFile.read(dialogAnswer).demo().steps())
                .map(step -> step.spec().dataset().task().name())
                .containsExactly("cavity", "cylinder");

        Fixtures.replace(dialogAnswer, "cylinder-fno", "cylinder-gone");
        fireMenuItem("Open…");
        await(
                "the first step",
                () -> paragraphText("#step-text").equals("<b>Kn</b> & 0.1")
                        && text("#notice").contains("Step 2"));
        assertThat(text("#step-title")).isEqualTo("_First_");
        assertThat(text("#notice")).contains("The run cylinder-gone is missing");
        click("#edit-demo");
        click("#save-demo");
        await("the refusal to lose that run", () -> text("#notice").contains("another name"));
    }

    @Test
    void aBrokenCudaLibraryLeavesTheWindowWorkingAndIsNamedInItsDialog() {
        ImportFixtures.write(
                temp.resolve("gpu.json"),
                Json.text(Map.of(
                        "format_version", 1, "libtorch", temp.resolve("gone").toString(), "proof", "")));
        open();
        openTrainForm();
        assertThat(((ComboBox<?>) find("#device")).getItems())
                .map(String::valueOf)
                .containsExactly("auto", "cpu");
        await(
                "the reason",
                () -> text("#summary").contains("Device: CPU")
                        && text("#summary").contains("holds no libtorch"));
        click("#set-up-gpu");
        await(
                "the fault",
                () -> text("#mistake").contains("holds no libtorch")
                        && text("#verdict").startsWith("Not ready"));
        assertThat(text("#needs")).contains("compute capability", "driver 52");
        click("#forget-libtorch");
        await("the CPU alone", () -> text("#libtorch").contains("for the CPU"));
    }
}
