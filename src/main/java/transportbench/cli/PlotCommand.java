package transportbench.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.field.Quantity;
import transportbench.io.Dataset;
import transportbench.io.FolderKind;
import transportbench.plot.Camera;
import transportbench.plot.Contours;
import transportbench.plot.Sheet;
import transportbench.plot.Style;
import transportbench.study.Comparer;
import transportbench.study.Comparison;
import transportbench.task.Split;
import transportbench.task.Task;
import transportbench.train.Run;

@Command(
        name = "plot",
        description = "Draw one case as a PNG: a dataset's reference, or runs beside it with their errors.")
final class PlotCommand extends Subcommand {
    @Parameters(paramLabel = "PATH", arity = "1..*", description = "A dataset's folder, or runs' folders, or both.")
    private List<Path> folders;

    @Mixin
    private OutputFile output;

    @Option(names = "--case", paramLabel = "INDEX", description = "Counted from 0. Default: the first test case.")
    private @Nullable Integer index;

    @Option(names = "--field", paramLabel = "NAME", description = "A stored field, or a derived one such as u, p or T.")
    private @Nullable String field;

    @Option(
            names = "--row",
            paramLabel = "INDEX",
            description = "The double cone's row whose pressure is drawn. Default: 0, the wall.")
    private @Nullable Integer row;

    @Option(names = "--unrolled", description = "Lay the double cone's wall flat.")
    private boolean unrolled;

    @Override
    public Integer call() {
        output.requireExtension("png");
        Map<Boolean, List<Path>> byKind =
                folders.stream().collect(Collectors.partitioningBy(folder -> FolderKind.of(folder) == FolderKind.RUN));
        List<Run> runs =
                byKind.getOrDefault(true, List.of()).stream().map(Run::open).toList();
        List<Path> datasets = byKind.getOrDefault(false, List.of());
        if (datasets.size() > 1) {
            throw new UserException(
                    "A plot shows one dataset, and " + datasets.size() + " were given; leave the others out.");
        }
        Dataset dataset = datasets.isEmpty() ? runs.get(0).dataset() : Dataset.open(datasets.get(0));
        Task task = dataset.task();
        Quantity quantity = task.quantity(Objects.requireNonNullElse(field, task.featuredField()));
        if ((unrolled || row != null) && dataset.grid().strip() == null) {
            throw new UserException(
                    "--row and --unrolled are for a body-fitted grid, and the %s has none; leave them out."
                            .formatted(task.name()));
        }
        int profile = Objects.requireNonNullElse(row, 0);
        Numbers.requireWithin("row", profile, 0, task.profiles().size() - 1);
        Split split = runs.isEmpty()
                ? Split.standard(task, dataset.cases())
                : runs.get(0).manifest().split();
        int chosen = Objects.requireNonNullElse(index, split.firstTestCase());
        try (Comparer comparer = new Comparer()) {
            Comparison comparison = comparer.compare(dataset, chosen, runs);
            if (!comparison.problems().isEmpty()) {
                throw new UserException(comparison.problems().get(0));
            }
            Contours contours = Contours.of(
                    comparison,
                    quantity,
                    Style.DEFAULT.with(
                            task.logarithmic(quantity), unrolled ? Style.Layout.UNROLLED : Style.Layout.TRUE_SHAPE));
            Sheet sheet = new Sheet(
                    contours,
                    Camera.WHOLE,
                    task.profiles().get(profile),
                    task.cuts().get(0),
                    runs::indexOf);
            out().printf(
                            "%s: %s in case %d (%s)%n",
                            output.write(sheet.png()),
                            quantity.name(),
                            chosen,
                            comparison.reference().conditions());
        }
        return 0;
    }
}
