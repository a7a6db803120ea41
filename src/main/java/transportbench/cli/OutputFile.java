package transportbench.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FilenameUtils;
import picocli.CommandLine.Option;
import transportbench.base.UserException;
import transportbench.io.Disk;
import transportbench.plot.Page;

/** The options of a command that writes one file. */
final class OutputFile {
    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "The file to write; its extension picks the format.")
    private Path file;

    @Option(names = "--force", description = "Replace the file if it exists.")
    private boolean overwrite;

    void requireExtension(String extension) {
        if (!FilenameUtils.getExtension(file.toString()).equalsIgnoreCase(extension)) {
            throw new UserException(
                    "Cannot tell a known format from the name %s; end it in .%s.".formatted(file, extension));
        }
    }

    Path write(Page page) {
        return write(page.bytes(page.format(file)));
    }

    Path write(byte[] bytes) {
        Disk.writeOutput(file, overwrite, temporary -> Files.write(temporary, bytes));
        return file;
    }
}
