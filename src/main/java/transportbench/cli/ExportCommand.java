package transportbench.cli;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import transportbench.base.UserException;
import transportbench.field.FlowCase;
import transportbench.field.Wall;
import transportbench.io.Csv;
import transportbench.io.Dataset;
import transportbench.io.FolderKind;
import transportbench.model.Surrogate;
import transportbench.train.Run;

@Command(name = "export", description = "Write one case as CSV: a dataset's reference, or a run's prediction of it.")
final class ExportCommand extends Subcommand {
    @Parameters(paramLabel = "PATH", description = "A dataset's or a run's folder.")
    private Path folder;

    @Mixin
    private OutputFile output;

    @Option(names = "--case", paramLabel = "INDEX", description = "Counted from 0. Default: 0.")
    private int index;

    @Option(
            names = "--wall",
            description = "Write the solver's wall pressure, shear and heat flux instead of the fields.")
    private boolean wall;

    @Override
    public Integer call() {
        output.requireExtension("csv");
        FlowCase flow = switch (FolderKind.of(folder)) {
            case DATASET -> Dataset.open(folder).read(index);
            case RUN -> predict(Run.open(folder));
        };
        String text = wall ? Csv.wall(wall(flow)) : Csv.cells(flow);
        out().printf(
                        "%s: case %d (%s)%n",
                        output.write(text.getBytes(StandardCharsets.UTF_8)), index, flow.conditions());
        return 0;
    }

    private FlowCase predict(Run run) {
        FlowCase reference = run.dataset().read(index);
        try (Surrogate surrogate = run.load()) {
            return surrogate.predict(reference);
        }
    }

    private Wall wall(FlowCase flow) {
        return Optional.ofNullable(flow.wall())
                .orElseThrow(
                        () -> new UserException(
                                folder
                                        + " has no wall data, which only a solver gives; use a simulated dataset, or leave out --wall."));
    }
}
