package transportbench.ui.demo;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import transportbench.study.demo.Glossary;
import transportbench.study.demo.Quote;
import transportbench.study.demo.Screen;
import transportbench.ui.common.Actions;
import transportbench.ui.common.Controls;

/** The step that is playing: its words, with the numbers of what is on screen, and the way to the other steps. */
final class StepView extends VBox {
    private static final double MOST_HEIGHT = 210;

    private final Guide guide;
    private final Label count = Controls.named(Controls.note(""), "step-count");
    private final Label title = Controls.named(Controls.styled(new Label(), "step-title"), "step-title");
    private final Prose text = Controls.named(new Prose(this::explain), "step-text");
    private final Prose exercise =
            Controls.named(Controls.styled(new Prose(this::explain), "exercise"), "step-exercise");
    private final Label meaning = Controls.named(Controls.wrapping(Controls.styled(new Label(), "meaning")), "meaning");
    private final Label caveat = Controls.named(Controls.styled(Controls.message(), "caution"), "step-caveat");
    private final BooleanProperty presenting;
    private final Button back;
    private final Button again;
    private final Button previous;
    private final Button next;

    StepView(Guide guide, BooleanProperty presenting) {
        super(4);
        this.guide = guide;
        this.presenting = presenting;
        back = Actions.slim("Back to the step", Feather.CORNER_UP_LEFT, "step-back", guide::show);
        again = Actions.slim("Train again", Feather.REFRESH_CW, "train-again", guide::trainAgain);
        previous = Actions.slim("Previous", Feather.CHEVRON_LEFT, "previous-step", () -> guide.step(-1));
        next = Controls.styled(
                Actions.slim("Next", Feather.CHEVRON_RIGHT, "next-step", () -> guide.step(1)), Styles.ACCENT);
        next.setContentDisplay(ContentDisplay.RIGHT);

        Actions.pressable(Controls.shownIf(meaning, meaning.textProperty().isNotEmpty()), () -> meaning.setText(""));
        ScrollPane words = Controls.fitting(new VBox(3, text, exercise, meaning, caveat));
        words.setMinHeight(0);
        words.setMaxHeight(MOST_HEIGHT);
        getChildren()
                .addAll(
                        Controls.row(
                                title,
                                count,
                                Controls.spacer(),
                                again,
                                back,
                                previous,
                                next,
                                Controls.named(
                                        Actions.iconButton(
                                                "Present, or stop presenting (F5)",
                                                Feather.MONITOR,
                                                () -> presenting.set(!presenting.get())),
                                        "present"),
                                Controls.named(
                                        Actions.iconButton("Edit this demo", Feather.EDIT_2, () -> guide.edit(true)),
                                        "edit-demo"),
                                Controls.named(
                                        Actions.iconButton("Close the demo", Feather.X, guide::close), "close-demo")),
                        words);
        Controls.follow(
                () -> {
                    meaning.setText("");
                    refresh();
                },
                guide.demo,
                guide.place,
                presenting);
        guide.comparison.watch(this::refresh);
    }

    private void refresh() {
        guide.current().ifPresent(step -> {
            Optional<Screen> screen = guide.screen();
            int place = guide.place.get();
            count.setText("%d of %d · %s"
                    .formatted(
                            place + 1,
                            guide.steps().size(),
                            presenting.get()
                                    ? "F7 and F8 show the columns"
                                    : guide.demo.get().orElseThrow().title()));
            title.setText(Quote.fill(step.title(), screen));
            text.show("", Quote.fill(step.text(), screen));
            exercise.show("Try: ", Quote.fill(step.exercise(), screen));
            Controls.setShown(exercise, !step.exercise().isBlank());
            Controls.setShown(again, step.live() != null);
            boolean exploring = guide.exploring();
            Stream.of(back, text)
                    .forEach(node -> node.pseudoClassStateChanged(PseudoClass.getPseudoClass("exploring"), exploring));
            caveat.setText(
                    exploring
                            ? "The numbers follow your view, but the words were written for the step's own."
                            : guide.early() ? "The training has not come this far yet." : "");
            previous.setDisable(place == 0);
            next.setDisable(place == guide.steps().size() - 1);
        });
    }

    private void explain(Glossary.Term term) {
        String said = term.name() + ": " + term.meaning();
        meaning.setText(meaning.getText().equals(said) ? "" : said);
    }
}
