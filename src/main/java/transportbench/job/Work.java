package transportbench.job;

import java.nio.file.Path;
import transportbench.base.Monitor;
import transportbench.io.Dataset;
import transportbench.io.FolderKind;
import transportbench.train.Admission;
import transportbench.train.Run;
import transportbench.train.Training;

/** What a job's folder asks for. */
public sealed interface Work {
    /** Reads the folder's manifest afresh. */
    static Work in(Path folder) {
        return switch (FolderKind.of(folder)) {
            case DATASET -> {
                Dataset dataset = Dataset.open(folder);
                yield dataset.imported() ? new Import(dataset) : new Simulation(dataset);
            }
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

    /** Making a dataset's missing cases. */
    sealed interface OfDataset extends Work permits Simulation, Import {
        Dataset dataset();

        @Override
        default String unit() {
            return "case";
        }

        @Override
        default int done() {
            return dataset().present().size();
        }

        @Override
        default int total() {
            return dataset().size();
        }

        @Override
        default boolean complete() {
            return done() == total();
        }
    }

    /** Training a run, or trying one from outside. */
    record OfRun(Run run) implements Work {
        @Override
        public String unit() {
            if (run.manifest().outside() != null) {
                return "check";
            }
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
            return run.manifest().outside() == null
                    ? Training.carryOut(run, monitor)
                    : Admission.carryOut(run, monitor);
        }
    }
}
