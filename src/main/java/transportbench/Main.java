package transportbench;

import java.io.PrintWriter;
import transportbench.base.Installation;
import transportbench.base.Log;
import transportbench.base.StandardStreams;
import transportbench.cli.Cli;
import transportbench.cli.JvmRestarter;
import transportbench.ui.Workbench;

/** The entry point. It does not extend JavaFX's Application, so that the jar runs from the class path. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Installation.prepareToDraw();
        Log.start(Main.class, arguments);
        PrintWriter out = StandardStreams.out();
        PrintWriter err = StandardStreams.err();
        System.exit(JvmRestarter.ifLibtorchOverridden(Main.class, arguments)
                .orElseGet(() -> Cli.execute(paths -> Workbench.open(paths), out, err, arguments)));
    }
}
