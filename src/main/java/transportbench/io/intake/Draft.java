package transportbench.io.intake;

import java.nio.file.Path;
import java.util.List;

/**
 * A first recipe for some files.
 *
 * @param certain whether the files leave no doubt about it. If they do, it is only a start for the user to mend.
 */
public record Draft(Recipe recipe, boolean certain) {
    public static Draft of(Stock stock, List<Path> files) {
        return AuthorsLayouts.recognise(stock)
                .map(recipe -> new Draft(recipe, true))
                .orElseGet(() -> new Guess(stock).draft(files));
    }
}
