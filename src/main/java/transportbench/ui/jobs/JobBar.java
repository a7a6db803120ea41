package transportbench.ui.jobs;

import java.util.List;
import java.util.Map;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import transportbench.base.Numbers;
import transportbench.job.Job;
import transportbench.job.State;
import transportbench.job.Status;
import transportbench.plot.Theme;
import transportbench.tensor.Hardware;
import transportbench.ui.common.Controls;
import transportbench.ui.common.Rows;
import transportbench.ui.library.Chooser;
import transportbench.ui.library.Library;

/** The bottom of the window: a row for each job that is not done or cancelled, and what the machine offers. */
public final class JobBar extends VBox {
    private static final double MOST_HEIGHT = 128;

    public JobBar(Library library, Chooser chooser, ObservableValue<Theme> theme, BooleanProperty hiddenIfIdle) {
        getStyleClass().add("job-bar");
        Rows<Map.Entry<Job, Status>> rows =
                new Rows<>(Map.Entry::getKey, job -> new JobRow(job.getKey().folder(), library, chooser, theme));
        HBox idle = Controls.row(
                Controls.note("No jobs"),
                Controls.spacer(),
                Controls.note("CPU: " + Numbers.counted(Hardware.cores(), "thread")));
        ScrollPane list = Controls.scrolling(new VBox(rows, idle));
        list.setMinHeight(0);
        list.setMaxHeight(MOST_HEIGHT);
        getChildren().add(list);
        Controls.shownIf(this, idle.visibleProperty().and(hiddenIfIdle).not());
        library.catalogue().subscribe(catalogue -> {
            List<Map.Entry<Job, Status>> jobs = catalogue.jobs().entrySet().stream()
                    .filter(job -> job.getValue().state() != State.DONE
                            && job.getValue().state() != State.CANCELLED)
                    .toList();
            rows.show(jobs);
            Controls.setShown(idle, jobs.isEmpty());
        });
    }
}
