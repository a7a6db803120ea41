package transportbench.workspace;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.job.Job;
import transportbench.job.JobQueue;
import transportbench.job.JobState;
import transportbench.job.JobStatus;
import transportbench.job.JobWork;
import transportbench.run.Run;

/**
 * The contents of a workspace at one moment. Two snapshots of an unchanged workspace are equal.
 *
 * @param problems the error message for each folder that cannot be listed
 * @param notes the note of each run that has one
 * @param trash the deleted runs that can be restored
 */
public record WorkspaceSnapshot(
        List<DatasetEntry> datasets,
        List<RunEntry> runs,
        Map<Job, JobStatus> jobs,
        Map<Path, String> problems,
        Map<Path, String> notes,
        List<Trash.Entry> trash) {
    public static final WorkspaceSnapshot EMPTY =
            new WorkspaceSnapshot(List.of(), List.of(), Map.of(), Map.of(), Map.of(), List.of());

    /** A dataset, and the indices of the cases that it has so far. */
    public record DatasetEntry(Dataset dataset, List<Integer> present) {
        public boolean complete() {
            return present.size() == dataset.size();
        }
    }

    /** A run and the folder of its dataset. */
    public record RunEntry(Run run, Path dataset) {}

    public static WorkspaceSnapshot of(Workspace workspace) {
        return of(workspace, EMPTY);
    }

    /** Takes a snapshot of only these folders, which the workspace need not list. */
    public static WorkspaceSnapshot of(Workspace workspace, List<Path> folders) {
        return of(workspace, folders, EMPTY);
    }

    /** Takes a snapshot. The samples do not change, so those in the earlier snapshot are not read again. */
    public static WorkspaceSnapshot of(Workspace workspace, WorkspaceSnapshot earlier) {
        return of(workspace, workspace.folders(), earlier);
    }

    private static WorkspaceSnapshot of(Workspace workspace, List<Path> folders, WorkspaceSnapshot earlier) {
        WorkspaceSnapshot snapshot = new WorkspaceSnapshot(
                new ArrayList<>(),
                new ArrayList<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                workspace.trash().entries());
        Set<Path> listed = new LinkedHashSet<>(folders);
        for (Path folder : listed) {
            if (workspace.sampleFolders().contains(folder) && earlier.isDone(folder)) {
                earlier.dataset(folder).ifPresent(snapshot.datasets::add);
                earlier.run(folder).ifPresent(snapshot.runs::add);
                snapshot.jobs.put(new Job(folder), Objects.requireNonNull(earlier.jobs.get(new Job(folder))));
            } else {
                snapshot.readFolder(folder);
            }
        }
        // A run's dataset is listed too, even if it is outside the workspace.
        snapshot.runs.stream().map(RunEntry::dataset).filter(listed::add).forEach(snapshot::readFolder);
        RunAnnotations annotations = new RunAnnotations(workspace);
        snapshot.runs.forEach(entry -> snapshot.notes.put(
                entry.run().folder(), annotations.note(entry.run().folder())));
        snapshot.notes.values().removeIf(String::isEmpty);
        return snapshot;
    }

    private boolean isDone(Path folder) {
        return (dataset(folder).isPresent() || run(folder).isPresent()) && state(folder) == JobState.DONE;
    }

    private void readFolder(Path folder) {
        try {
            // The status is read first, so that a job that shows as done is listed with all of its results.
            Job job = new Job(folder);
            Job.Reading reading = job.read();
            jobs.put(job, reading.status());
            addEntry(reading.work());
        } catch (UserException e) {
            problems.put(folder, UserException.describe(e));
        }
    }

    private void addEntry(JobWork work) {
        if (work instanceof JobWork.OfDataset job) {
            datasets.add(new DatasetEntry(job.dataset(), job.dataset().finishedCases()));
        } else if (work instanceof JobWork.OfRun job) {
            runs.add(new RunEntry(job.run(), job.run().requireDatasetFolder()));
        }
    }

    public WorkspaceSnapshot withJobs(Map<Job, JobStatus> statuses) {
        return new WorkspaceSnapshot(datasets, runs, statuses, problems, notes, trash);
    }

    public String note(Path run) {
        return notes.getOrDefault(run, "");
    }

    /** Returns the name to show for a dataset or run. */
    public String name(Path folder) {
        return run(folder).map(entry -> entry.run().displayName()).orElse(String.valueOf(folder.getFileName()));
    }

    /** Returns the jobs that are neither done nor cancelled, in {@link JobQueue#ORDER}. */
    public List<Map.Entry<Job, JobStatus>> unfinishedJobs() {
        return jobs.entrySet().stream()
                .filter(job -> job.getValue().state() != JobState.DONE
                        && job.getValue().state() != JobState.CANCELLED)
                .sorted(JobQueue.ORDER)
                .toList();
    }

    public Optional<DatasetEntry> dataset(Path folder) {
        return datasets.stream()
                .filter(entry -> entry.dataset().folder().equals(folder))
                .findFirst();
    }

    public Optional<RunEntry> run(Path folder) {
        return runs.stream()
                .filter(entry -> entry.run().folder().equals(folder))
                .findFirst();
    }

    public List<Run> runsOn(Path dataset) {
        return runs.stream()
                .filter(entry -> entry.dataset().equals(dataset))
                .map(RunEntry::run)
                .toList();
    }

    /** Returns the datasets that sample molecular velocities at some points. */
    public List<DatasetEntry> datasetsWithVelocitySamples() {
        return datasets.stream()
                .filter(entry -> !entry.dataset().sampledAt().isEmpty())
                .toList();
    }

    public JobState state(Path folder) {
        return jobs.entrySet().stream()
                .filter(job -> job.getKey().folder().equals(folder))
                .map(job -> job.getValue().state())
                .findFirst()
                .orElse(JobState.DONE);
    }
}
