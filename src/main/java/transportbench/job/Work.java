package transportbench.job;

import java.nio.file.Path;
import transportbench.base.Monitor;
import transportbench.io.Dataset;
import transportbench.io.FolderKind;
import transportbench.train.Run;
import transportbench.train.Training;

/** What a job's folder asks for. */
public sealed interface Work permits Simulation, Work.OfRun {
    /** Reads the folder's manifest afresh. */
    static Work in(Path folder) {
        return switch (FolderKind.of(folder)) {
            case DATASET -> new Simulation(Dataset.open(folder));
            case RUN -> new OfRun(Run.open(folder));
        };
    }

    /** What {@link #total} counts, in the singular. */
    String unit();

    int done();

    int total();

    boolean complete();

    /** Returns whether it finished; if not, it stopped on request and can go on later. */
    boolean carryOut(Monitor monitor);

    /** Training a run. */
    record OfRun(Run run) implements Work {
        @Override
        public String unit() {
            return run.manifest().protocol().epochs() == 0 ? "fit" : "epoch";
        }

        @Override
        public int done() {
            return complete() ? total() : run.manifest().outcome().epochs();
        }

        @Override
        public int total() {
            return Math.max(1, run.manifest().protocol().epochs());
        }

        @Override
        public boolean complete() {
            return run.manifest().outcome().finished();
        }

        @Override
        public boolean carryOut(Monitor monitor) {
            return Training.carryOut(run, monitor);
        }
    }
}
