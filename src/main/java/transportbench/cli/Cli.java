package transportbench.cli;

import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import transportbench.base.Installation;
import transportbench.base.Log;
import transportbench.cli.loop.ArraysCommand;
import transportbench.cli.loop.PublishCommand;
import transportbench.cli.options.Wildcards;
import transportbench.workspace.Workspace;

/** The {@code transportbench} command. */
@Command(
        name = "transportbench",
        description = "Judge neural surrogates of non-equilibrium gas flow. With no command, opens the workbench.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Cli.Version.class,
        sortOptions = false,
        subcommands = {
            SimulateCommand.class,
            RefineCommand.class,
            RelaxCommand.class,
            ImportCommand.class,
            InfoCommand.class,
            RunsCommand.class,
            AnnotateCommand.class,
            TrainCommand.class,
            SweepCommand.class,
            ResumeCommand.class,
            EvaluateCommand.class,
            PredictCommand.class,
            ExportCommand.class,
            PlotCommand.class,
            BenchmarkCommand.class,
            ArraysCommand.class,
            PublishCommand.class,
            WorkspaceCommand.class,
            DoctorCommand.class,
            CommandLine.HelpCommand.class
        })
public final class Cli implements Runnable {
    static final int FAILED = 1;
    static final int USAGE_ERROR = 2;
    /** Exit code for a job that was paused or cancelled, and can be resumed. */
    static final int STOPPED = 3;

    private final Consumer<List<Path>> openWindow;
    private final Supplier<Workspace> workspace;

    private Cli(Consumer<List<Path>> openWindow, Supplier<Workspace> workspace) {
        this.openWindow = openWindow;
        this.workspace = workspace;
    }

    Workspace workspace() {
        return workspace.get();
    }

    @Override
    public void run() {
        openWindow.accept(List.of());
    }

    @Command(
            name = "open",
            description = "Open the workbench on a demo, a saved comparison, a dataset, a run or other data.")
    void open(@Parameters(paramLabel = "PATH", arity = "0..*") @Nullable List<Path> paths) {
        openWindow.accept(Objects.requireNonNullElse(paths, List.of()));
    }

    /** Runs one command, or calls {@code openWindow} if none is given, and returns the exit code. */
    public static int execute(Consumer<List<Path>> openWindow, PrintWriter out, PrintWriter err, String... arguments) {
        return execute(openWindow, Workspace::standard, out, err, arguments);
    }

    static int execute(
            Consumer<List<Path>> openWindow,
            Supplier<Workspace> workspace,
            PrintWriter out,
            PrintWriter err,
            String... arguments) {
        Cli cli = new Cli(openWindow, workspace);
        try {
            if (arguments.length == 0) {
                // Building the parser of all commands would take a noticeable part of the window's start.
                cli.run();
                return 0;
            }
            CommandLine parser = parser(cli, out, err);
            return parser.execute(
                    SystemUtils.IS_OS_WINDOWS ? Wildcards.expand(parser.getCommandSpec(), arguments) : arguments);
        } catch (RuntimeException | OutOfMemoryError e) {
            return fail(err, e);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static CommandLine parser(Cli cli, PrintWriter out, PrintWriter err) {
        return new CommandLine(cli)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .registerConverter(Path.class, Cli::path)
                .setParameterExceptionHandler((exception, given) -> {
                    err.println("error: " + usageMessage(exception));
                    return USAGE_ERROR;
                })
                .setExecutionExceptionHandler((failure, command, parsed) -> fail(err, failure));
    }

    private static int fail(PrintWriter err, Throwable failure) {
        err.println("error: " + Log.failure(failure));
        return FAILED;
    }

    private static String usageMessage(CommandLine.ParameterException exception) {
        String cause = String.valueOf(exception.getMessage()).replaceAll("\\R", " ");
        return "%s; see '%s --help'."
                .formatted(cause, exception.getCommandLine().getCommandSpec().qualifiedName());
    }

    private static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new CommandLine.TypeConversionException(whyNotAPath(text, SystemUtils.IS_OS_WINDOWS));
        }
    }

    private static String whyNotAPath(String text, boolean windows) {
        if (windows && Wildcards.isPattern(text)) {
            return "no file or folder matches '%s'".formatted(text);
        }
        return "'%s' is not a path that this system accepts (%s)"
                .formatted(
                        text,
                        windows
                                ? "a name cannot hold any of <>:\"| or end in a space"
                                : "accents need a UTF-8 locale, such as LANG=C.UTF-8");
    }

    /** Provides the text of {@code --version}. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"TransportBench " + Installation.version()};
        }
    }
}
