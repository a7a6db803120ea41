package transportbench.ui.scorecard;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.geometry.VPos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.text.Font;
import javafx.scene.transform.Scale;
import org.apache.commons.lang3.StringUtils;
import transportbench.base.EnumNames;
import transportbench.evaluation.scorecard.Evidence;
import transportbench.evaluation.scorecard.Scorecard;
import transportbench.evaluation.scorecard.ScorecardRow;
import transportbench.ui.common.Controls;
import transportbench.ui.common.KeyboardFocus;
import transportbench.ui.common.TextWidth;
import transportbench.workspace.SampleData;

/**
 * The table of a scorecard, with a row for each measure and a column for each model. It is one stop for the Tab key,
 * and the arrow keys move between its figures.
 */
final class ScorecardGrid extends GridPane {
    private static final double MAX_COLUMN_WIDTH = 440;

    /** A title's word is broken across lines only if it is wider than this. */
    private static final double MAX_WORD_WIDTH = 110;

    private final Scorecard card;
    private final Function<Scorecard.Entry, Optional<String>> colours;
    private final Consumer<Evidence> opener;
    private final List<String> columnTitles = new ArrayList<>();
    private final List<Node> links = new ArrayList<>();

    ScorecardGrid(
            Scorecard card, String id, Function<Scorecard.Entry, Optional<String>> colours, Consumer<Evidence> opener) {
        this.card = card;
        this.colours = colours;
        this.opener = opener;
        setId(id);
        getStyleClass().add("scores");
        setMinHeight(USE_PREF_SIZE);
        addHeader();
        List<ScorecardRow> rows = ScorecardRow.all(card);
        for (int k = 0; k < rows.size(); k++) {
            addMeasure(
                    rows.get(k),
                    k == 0 || rows.get(k - 1).group() != rows.get(k).group());
        }
        links.stream().findFirst().ifPresent(this::makeTabStop);
        setOnKeyPressed(this::moveFocus);
    }

    private void addHeader() {
        getColumnConstraints().add(new ColumnConstraints(USE_PREF_SIZE, USE_COMPUTED_SIZE, USE_PREF_SIZE));
        for (Scorecard.Entry entry : card.entries()) {
            String kind = entry.isBaseline()
                    ? "baseline"
                    : entry.run()
                            .filter(run -> !run.name().equals(entry.label()))
                            .map(SampleData::shortName)
                            .orElse("");
            addColumnTitle(
                    entry.title(),
                    entry.evaluation().manifest().outcome().finished() ? kind : "unfinished",
                    colours.apply(entry));
        }
        card.board().floor().ifPresent(floor -> addColumnTitle("Noise floor", "reference", Optional.empty()));
    }

    private void addColumnTitle(String title, String detail, Optional<String> colour) {
        Label name = Controls.styled(Controls.wrapping(new Label(title)), "column-title");
        colour.ifPresent(hex -> name.setStyle("-fx-text-fill: " + hex));
        name.minWidthProperty()
                .bind(name.fontProperty().map(font -> Math.min(MAX_WORD_WIDTH, widestWord(title, font))));
        VBox box = Controls.styled(new VBox(name, Controls.paragraph(detail)), "column-head");
        box.setAlignment(Pos.BOTTOM_LEFT);
        add(box, getColumnConstraints().size(), 0);
        columnTitles.add(title);
        // With equal preferred widths, the columns share the space equally.
        getColumnConstraints().add(new ColumnConstraints(USE_COMPUTED_SIZE, MAX_COLUMN_WIDTH, MAX_COLUMN_WIDTH));
    }

    private static double widestWord(String title, Font font) {
        return Stream.of(StringUtils.split(title))
                .mapToDouble(word -> TextWidth.of(word, font))
                .max()
                .orElse(0);
    }

    private void addMeasure(ScorecardRow measure, boolean startsGroup) {
        if (startsGroup) {
            // The first group's title shares the row of the column titles.
            int titleRow = links.isEmpty() ? 0 : getRowCount();
            Label title = Controls.styled(new Label(Controls.caption(measure.group())), "group-title");
            setValignment(title, VPos.BOTTOM);
            add(title, 0, titleRow);
            add(Controls.styled(new Region(), "rule"), 0, titleRow + 1, REMAINING, 1);
        }
        int row = getRowCount();
        add(
                Controls.withTooltip(
                        Controls.styled(Controls.wrapping(new Label(measure.title())), "row-title"), measure.help()),
                0,
                row);
        DoubleSummaryStatistics runs = measure.cells().stream()
                .limit(card.runs().size())
                .mapToDouble(ScorecardRow.Cell::value)
                .filter(Double::isFinite)
                .summaryStatistics();
        for (int column = 0; column < measure.cells().size(); column++) {
            ScorecardRow.Cell cell = measure.cells().get(column);
            boolean ranked =
                    column < card.runs().size() && runs.getMin() < runs.getMax() && Double.isFinite(cell.value());
            boolean best = ranked && cell.value() == runs.getMin();
            Region node = figure(cell, ranked ? cell.value() / runs.getMax() : 0, column);
            node.pseudoClassStateChanged(PseudoClass.getPseudoClass("best"), best);
            node.setId(getId() + "-" + EnumNames.of(measure.group()) + "-" + measure.title() + "-" + column);
            node.setAccessibleText("%s, %s: %s%s%s"
                    .formatted(
                            columnTitles.get(column),
                            measure.title(),
                            (cell.text() + " " + cell.detail()).strip(),
                            best ? ", the lowest of the runs" : "",
                            cell.worseThanMean() ? ", no lower than the Mean baseline" : ""));
            cell.evidence().ifPresent(evidence -> addLink(node, evidence));
            add(node, column + 1, row);
        }
    }

    /** Returns a cell, over a bar whose length is its share of the largest figure of any run. */
    private Region figure(ScorecardRow.Cell cell, double share, int column) {
        Label value = Controls.styled(new Label(cell.text() + (cell.worseThanMean() ? " ▲" : "")), "value");
        value.pseudoClassStateChanged(PseudoClass.getPseudoClass("worse"), cell.worseThanMean());
        value.setMinWidth(USE_PREF_SIZE);
        VBox text = new VBox(value);
        if (!cell.detail().isEmpty()) {
            text.getChildren().add(Controls.paragraph(cell.detail()));
        }
        text.setAlignment(Pos.CENTER_LEFT);
        StackPane node = Controls.styled(new StackPane(text), "score");
        node.setAlignment(Pos.CENTER_LEFT);
        node.setAccessibleRole(AccessibleRole.TEXT);
        if (share > 0) {
            Region bar = Controls.styled(new Region(), "bar");
            colours.apply(card.runs().get(column)).ifPresent(hex -> bar.setStyle("-fx-background-color: " + hex));
            bar.getTransforms().add(new Scale(share, 1));
            node.getChildren().add(0, bar);
        }
        return node;
    }

    private void addLink(Node node, Evidence evidence) {
        EvidenceLinks.link(node, evidence, opener);
        node.getStyleClass().add(KeyboardFocus.USES_ARROWS);
        node.focusedProperty().subscribe(focused -> {
            if (focused) {
                makeTabStop(node);
            }
        });
        links.add(node);
    }

    private void makeTabStop(Node stop) {
        links.forEach(link -> link.setFocusTraversable(link.equals(stop)));
    }

    private void moveFocus(KeyEvent event) {
        if (!(event.getTarget() instanceof Node from) || !links.contains(from) || event.isShortcutDown()) {
            return;
        }
        List<Node> line = switch (event.getCode()) {
            case LEFT, RIGHT, HOME, END ->
                links.stream()
                        .filter(link -> getRowIndex(link).equals(getRowIndex(from)))
                        .toList();
            case UP, DOWN ->
                links.stream()
                        .filter(link -> getColumnIndex(link).equals(getColumnIndex(from)))
                        .toList();
            default -> List.of();
        };
        if (line.isEmpty()) {
            return;
        }
        int step = switch (event.getCode()) {
            case LEFT, UP -> -1;
            case HOME -> -line.size();
            case END -> line.size();
            default -> 1;
        };
        Node to = line.get(Math.max(0, Math.min(line.size() - 1, line.indexOf(from) + step)));
        to.requestFocus();
        KeyboardFocus.scrollIntoView(to, to.getLayoutBounds());
        event.consume();
    }
}
