package transportbench.ui.scorecard;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Dimension2D;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import transportbench.evaluation.scorecard.Evidence;
import transportbench.evaluation.scorecard.Scorecard;
import transportbench.evaluation.scorecard.Verdict;
import transportbench.plot.core.Theme;
import transportbench.ui.common.BusyNote;
import transportbench.ui.common.Controls;
import transportbench.ui.common.KeyboardFocus;

/** Shows the verdict on the ticked runs above a table of their errors and costs. Each figure opens its evidence. */
public final class ScorecardView extends VBox {
    /** From this size on, in pixels, the page uses larger type. */
    private static final Dimension2D ROOMY = new Dimension2D(1500, 860);

    private final ScorecardViewModel model;
    private final EvidenceOpener opener;
    private final ObservableValue<Theme> theme;

    public ScorecardView(ScorecardViewModel model, EvidenceOpener opener) {
        theme = opener.compareModel().theme;
        this.model = model;
        this.opener = opener;
        setId("scorecard");
        getStyleClass().add("scorecard");
        getStylesheets()
                .add(Objects.requireNonNull(ScorecardView.class.getResource("scorecard.css"))
                        .toExternalForm());
        Label problem = Controls.withId(Controls.errorLabel(), "scorecard-problem");
        problem.textProperty().bind(model.problem);
        VBox remarks = Controls.shownIf(
                Controls.withId(new VBox(), "unfinished-runs"), model.unfinished.map(all -> !all.isEmpty()));
        VBox cards = new VBox(28);
        VBox content =
                Controls.styled(new VBox(8, new BusyNote(model.busy, model.note), problem, remarks, cards), "sheet");
        StackPane centred = new StackPane(content);
        centred.setAlignment(Pos.TOP_CENTER);
        getChildren().add(Controls.growing(Controls.scrolling(centred)));
        layoutBoundsProperty()
                .subscribe(size -> pseudoClassStateChanged(
                        PseudoClass.getPseudoClass("roomy"),
                        size.getWidth() >= ROOMY.getWidth() && size.getHeight() >= ROOMY.getHeight()));
        model.unfinished.subscribe(all -> KeyboardFocus.replaceChildren(
                remarks, lines(all, "remark-", evidence -> opener.open(evidence, List.of()))));
        model.cards.subscribe(all -> KeyboardFocus.replaceChildren(
                cards,
                IntStream.range(0, all.size())
                        .mapToObj(k -> card(all.get(k), k))
                        .toList()));
    }

    private Node card(Scorecard card, int number) {
        Consumer<Evidence> open = evidence -> opener.open(evidence, card.runs());
        List<Node> lines = lines(Verdict.all(card), "verdict-" + number + "-", open);
        lines.get(0).getStyleClass().add("headline");
        VBox verdicts = Controls.styled(new VBox(), "verdicts");
        verdicts.getChildren().setAll(lines);
        List<String> notes = new ArrayList<>(List.of(card.caption()
                + " The lowest figure of the runs is bold, and ▲ marks an error no lower than the Mean baseline's."
                + " Click a figure, or press Enter on it, to see its evidence."
                + " The verdict allows for the choice of test cases, but not for the training's seed."));
        notes.addAll(card.footnotes());
        return new VBox(
                8,
                verdicts,
                new ScorecardGrid(card, "score-" + number, model::colour, open),
                Controls.paragraph(String.join("\n", notes)),
                new LoadChartsPane(card, model::colour, theme));
    }

    private static List<Node> lines(List<Verdict> verdicts, String idPrefix, Consumer<Evidence> open) {
        return IntStream.range(0, verdicts.size())
                .<Node>mapToObj(k -> Controls.withId(new VerdictLine(verdicts.get(k), open), idPrefix + k))
                .toList();
    }
}
