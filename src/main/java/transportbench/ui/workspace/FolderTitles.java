package transportbench.ui.workspace;

import java.nio.file.Path;
import transportbench.base.EnumNames;
import transportbench.base.Numbers;
import transportbench.dataset.Dataset;
import transportbench.io.AtomicFiles;
import transportbench.job.JobState;
import transportbench.model.zoo.Models;
import transportbench.run.Run;
import transportbench.run.RunKind;
import transportbench.task.ImportedSchema;
import transportbench.workspace.SampleData;
import transportbench.workspace.WorkspaceSnapshot;

/** Names the datasets and runs in the lists that offer them. A sample has a shorter or a fuller name than its folder. */
record FolderTitles(WorkspaceViewModel workspaceModel) {
    String title(Dataset dataset) {
        String name = AtomicFiles.fileName(dataset.folder());
        return isSample(dataset.folder()) && name.equals(SampleData.mainDataset(dataset.task()))
                ? dataset.task().title()
                : name;
    }

    String detail(WorkspaceSnapshot.DatasetEntry entry) {
        Dataset dataset = entry.dataset();
        String kind = isSample(dataset.folder())
                ? "sample"
                : dataset.task().name().replace(ImportedSchema.CUSTOM, "imported");
        return kind + " · " + (entry.complete() ? "" : entry.present().size() + " of ")
                + Numbers.countWithNoun(dataset.size(), "case");
    }

    String title(Run run) {
        if (!run.givenName().isEmpty()) {
            return run.givenName();
        }
        String name = AtomicFiles.fileName(run.folder());
        return isSample(run.folder()) ? SampleData.shortName(run) : name;
    }

    String detail(Run run) {
        JobState state = workspaceModel.snapshot().get().state(run.folder());
        String size = run.kind() instanceof RunKind.External external
                ? external.label()
                : Numbers.abbreviatedCount(run.manifest().parameters());
        return Models.title(run.manifest().model()) + " · " + (state == JobState.DONE ? size : EnumNames.of(state));
    }

    boolean isSample(Path folder) {
        return workspaceModel.workspace().sampleFolders().contains(folder);
    }
}
