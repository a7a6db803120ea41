package transportbench.study.demo;

import org.jspecify.annotations.Nullable;
import transportbench.study.Subject;
import transportbench.study.view.Staging;
import transportbench.study.view.View;

/**
 * One stop of a demo. Its words may hold {@link Quote}s.
 *
 * @param exercise something to try; may be empty
 */
public record Step(
        String title,
        String text,
        String exercise,
        Subject subject,
        View view,
        Staging staging,
        @Nullable Live live) {}
