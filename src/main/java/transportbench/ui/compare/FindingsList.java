package transportbench.ui.compare;

import atlantafx.base.theme.Styles;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import transportbench.analysis.inspect.Finding;
import transportbench.analysis.inspect.Harm;
import transportbench.analysis.inspect.Measure;
import transportbench.study.Diagnosis;
import transportbench.ui.common.Actions;
import transportbench.ui.common.Controls;

/** What the inspector finds in this case, worst first. A click goes to the place. */
final class FindingsList extends VBox {
    private final CompareModel model;
    /** Each is a window, and slow to make. */
    private final Map<Measure, Tooltip> tooltips = new EnumMap<>(Measure.class);

    FindingsList(CompareModel model) {
        super(2);
        this.model = model;
        setId("findings");
        Controls.follow(this::refresh, model.diagnosis, model.contours.map(Optional::isPresent));
    }

    private void refresh() {
        getChildren()
                .setAll(
                        Controls.explained(
                                Controls.heading("IN THIS CASE, WORST FIRST"),
                                "Unphysical states come first, then misplaced shocks, wrong peaks and ripples. Within each class, the larger error comes first."));
        model.diagnosis
                .get()
                .ifPresentOrElse(this::list, () -> note(model.contours.get().isPresent() ? "Inspecting…" : ""));
    }

    private void list(Diagnosis diagnosis) {
        if (diagnosis.comparison().predictions().isEmpty()) {
            note("Tick a run to have it inspected.");
        }
        Set<Harm> headed = EnumSet.noneOf(Harm.class);
        for (Diagnosis.Remark remark : diagnosis.remarks()) {
            if (headed.add(remark.finding().harm())) {
                getChildren().add(heading(remark.finding().harm()));
            }
            getChildren().add(row(remark));
        }
        diagnosis.notes().forEach(this::note);
    }

    private static Node heading(Harm harm) {
        return Controls.styled(
                new Label(harm.title()), "harm", harm == Harm.UNPHYSICAL_STATE ? Styles.DANGER : Styles.TEXT_MUTED);
    }

    private Node row(Diagnosis.Remark remark) {
        Finding finding = remark.finding();
        VBox row = Controls.styled(
                new VBox(
                        Controls.runName(remark.prediction()),
                        Controls.wrapping(new Label(unbroken(finding.text()) + "."))),
                "item",
                "finding");
        Tooltip.install(row, tooltips.computeIfAbsent(finding.measure(), measure -> Controls.tooltip(measure.help())));
        return Actions.pressable(row, () -> {
            getChildren()
                    .forEach(each ->
                            each.pseudoClassStateChanged(PseudoClass.getPseudoClass("selected"), each.equals(row)));
            model.follow(finding);
        });
    }

    /** Keeps each number on one line with its unit. */
    private static String unbroken(String text) {
        return text.replaceAll("(\\d) ", "$1\u00a0");
    }

    private void note(String text) {
        getChildren().add(Controls.paragraph(text));
    }
}
