package transportbench.plot;

import java.util.List;
import java.util.Optional;
import transportbench.field.FlowCase;
import transportbench.io.Dataset;
import transportbench.study.Comparison;
import transportbench.study.Subject;
import transportbench.study.view.View;

/** One field of a flow that is in no dataset yet, drawn as it would be there. */
public final class Preview {
    private Preview() {}

    public static Figure of(Dataset planned, int index, FlowCase flow, String field, Theme theme) {
        View view = View.of(field);
        Comparison alone =
                new Comparison(new Subject(planned, index, List.of()), flow, List.of(), List.of(), Optional.empty());
        return new Display(new Contours(alone, view), view, Optional.empty(), Optional.empty()).panels(theme);
    }
}
