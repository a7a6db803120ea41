package transportbench.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import transportbench.analysis.ErrorFormat;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.evaluation.Evaluation;
import transportbench.field.Parameter;
import transportbench.io.Csv;
import transportbench.io.FolderKind;
import transportbench.job.Job;
import transportbench.job.JobState;
import transportbench.refine.CaseSuggestions;
import transportbench.refine.Refinement;
import transportbench.run.Run;

@Command(
        name = "refine",
        description = "Suggest the cases that would improve a run most. With --out, simulate them and train again.")
final class RefineCommand extends Subcommand {
    @Parameters(paramLabel = "RUN", description = "A run on a simulated dataset.")
    private Path runFolder;

    @Option(names = "--cases", paramLabel = "N", description = "How many to suggest, up to 100. Default: 4.")
    private int count = CaseSuggestions.DEFAULT_COUNT;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "A folder for the larger dataset (data) and the new run (run). Repeat the command to go on after a pause.")
    private @Nullable Path folder;

    @Override
    public Integer call() {
        Run run = Run.open(runFolder);
        if (folder == null) {
            Dataset dataset = run.dataset();
            List<String> names =
                    dataset.task().parameters().stream().map(Parameter::name).toList();
            out().print(Csv.table(
                    names,
                    CaseSuggestions.of(run, dataset, count).stream()
                            .map(conditions -> names.stream()
                                    .map(name -> Numbers.plain(conditions.get(name)))
                                    .toList())));
            out().flush();
            return 0;
        }
        return refine(Refinement.of(run), folder.resolve("data"), folder.resolve("run"));
    }

    private int refine(Refinement refinement, Path data, Path refined) {
        int before = refinement.dataset().size();
        Dataset larger = FolderKind.DATASET.matches(data)
                ? Dataset.open(data)
                : refinement.planDataset(data, CaseSuggestions.of(refinement.run(), refinement.dataset(), count));
        if (!refinement.isExtendedBy(larger) || larger.size() != before + count) {
            throw new UserException(data + " holds other cases than this command adds; choose another --out.");
        }
        larger.cases().stream()
                .skip(before)
                .forEach(conditions ->
                        err().println("adding " + larger.task().cases().describe(conditions)));
        int exit = finish(data);
        if (exit != 0) {
            return exit;
        }
        if (!FolderKind.RUN.matches(refined)) {
            refinement.planRun(larger, refined, deviceResolver());
        }
        exit = finish(refined);
        if (exit == 0) {
            out().printf("%s: %d cases%n", data, larger.size());
            out().printf(
                            "%s: test error %s, where %s has %s%n",
                            refined,
                            error(Run.open(refined), larger),
                            runFolder,
                            error(refinement.run(), refinement.dataset()));
        }
        return exit;
    }

    private int finish(Path job) {
        return new Job(job).status().state() == JobState.DONE
                ? 0
                : JobWatcher.runToEnd(job, workspace().gpu(), err());
    }

    private static String error(Run run, Dataset dataset) {
        return ErrorFormat.PERCENT.of(
                Evaluation.of(run, dataset).test().physical().relativeL2());
    }
}
