package transportbench.cli;

import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import transportbench.base.Numbers;
import transportbench.field.Conditions;
import transportbench.io.Dataset;
import transportbench.io.Disk;
import transportbench.io.Origin;
import transportbench.model.Surrogate;
import transportbench.task.Task;
import transportbench.train.Run;
import transportbench.train.RunManifest;

@Command(
        name = "predict",
        description = "Write a run's predictions as a dataset. Without parameters, for the task's full case table.")
final class PredictCommand extends Subcommand {
    @Parameters(paramLabel = "RUN", description = "A run's folder. Its dataset is not needed.")
    private Path runFolder;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "The dataset's folder, which must be new or empty.")
    private Path folder;

    @Mixin
    private CaseOptions options;

    @Override
    public Integer call() {
        Run run = Run.open(runFolder);
        RunManifest manifest = run.manifest();
        Task task = run.task();
        List<Conditions> cases = options.cases(task);
        Disk.requireVacant(folder);
        try (Surrogate surrogate = run.load()) {
            Dataset.create(
                    folder,
                    task,
                    manifest.grid(),
                    new Origin.Predicted(manifest.model(), run.name()),
                    cases,
                    dataset -> {
                        for (int index = 0; index < cases.size(); index++) {
                            dataset.write(
                                    index,
                                    surrogate.predict(
                                            cases.get(index), task.domain(manifest.grid(), cases.get(index))));
                        }
                    });
        }
        long outside = cases.stream()
                .filter(each -> !manifest.normaliser().covers(each))
                .count();
        if (outside > 0) {
            err().printf(
                            "warning: the model extrapolates on %s, outside the range that it was trained on.%n",
                            Numbers.counted(outside, "case"));
        }
        out().printf("%s: %s predicted by %s%n", folder, Numbers.counted(cases.size(), "case"), manifest.model());
        return 0;
    }
}
