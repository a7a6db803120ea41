package transportbench.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option of a command that makes a folder. */
final class OutputFolder {
    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "The folder to make, which must be new or empty.")
    Path folder;
}
