package transportbench.benchmark;

import transportbench.base.Names;
import transportbench.model.Architecture;
import transportbench.task.Kinetics;
import transportbench.task.Task;
import transportbench.train.Setting;
import transportbench.train.Settings;

/** One job of a study. The baselines need none, since every leaderboard fits them. */
public sealed interface Item {
    Task task();

    /** Of its folder. */
    String name();

    /** A task's whole case table. */
    record Simulated(Task task) implements Item {
        @Override
        public String name() {
            return task.name();
        }
    }

    /** A network on a task. */
    record Trained(Task task, Architecture model, Variant variant, int seed) implements Item {
        @Override
        public String name() {
            return task.name() + "-" + model.name() + (variant == Variant.PLAIN ? "" : "-" + Names.of(variant)) + "-s"
                    + seed;
        }

        Settings settings(Scheme scheme) {
            Settings settings = Settings.NONE
                    .with(Setting.PRESET, scheme.preset())
                    .with(Setting.SCALING, scheme.scaling())
                    .with(Setting.SEED, seed)
                    .with(Setting.THREADS, scheme.threads())
                    .with(Setting.FOURIER, variant == Variant.FOURIER)
                    .with(Setting.DISTRIBUTION, variant == Variant.DISTRIBUTION);
            return scheme.epochs() == 0 ? settings : settings.with(Setting.EPOCHS, scheme.epochs());
        }
    }

    /** The forms in which the paper trains a network. */
    enum Variant {
        PLAIN,
        /** Its ablation, where shocks dominate. */
        FOURIER,
        /** The one run behind its Figure 10. */
        DISTRIBUTION;

        boolean appliesTo(Task task, Architecture model, int seed) {
            return switch (this) {
                case PLAIN -> true;
                case FOURIER -> task.shockDominated() && model.inPaper();
                case DISTRIBUTION ->
                    seed == 0
                            && model.name().equals("fno")
                            && task.kinetics()
                                    .filter(Kinetics.Recoverable.class::isInstance)
                                    .isPresent();
            };
        }
    }
}
