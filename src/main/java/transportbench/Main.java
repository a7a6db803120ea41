package transportbench;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import transportbench.base.Installation;
import transportbench.cli.Cli;
import transportbench.cli.Restart;
import transportbench.ui.Workbench;

/** The entry point. It does not extend JavaFX's Application, so that the jar runs from the class path. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // Figures are drawn off screen, in the window too.
        System.setProperty("java.awt.headless", "true");
        // Java's fonts look up this machine's name, which may go to a name server. With no such file, no name is looked
        // up.
        System.setProperty(
                "jdk.net.hosts.file", Installation.folder().resolve("no-hosts").toString());
        PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        System.exit(Restart.ifDiverted(Main.class, arguments)
                .orElseGet(() -> Cli.execute(paths -> Workbench.open(paths), out, err, arguments)));
    }
}
