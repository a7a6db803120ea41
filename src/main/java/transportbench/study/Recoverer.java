package transportbench.study;

import java.util.Optional;
import transportbench.base.Cache;
import transportbench.field.Conditions;
import transportbench.field.Distributions;
import transportbench.io.Dataset;
import transportbench.io.Recovery;

/** Recovers the distributions of comparisons' references, and keeps the latest within a bound. For one thread. */
public final class Recoverer {
    /** Two cavities at standard quality. One is kept however large it is. */
    private static final long MOST_BYTES = 270_000_000;

    private record Key(Dataset dataset, Conditions conditions) {}

    private Cache<Key, Distributions> kept = new Cache<>(1);
    private long bytesEach;

    /** Nothing if the reference has none to recover. */
    public Optional<Distributions> recover(Comparison comparison) {
        Dataset source = comparison.subject().source();
        return Recovery.of(source).map(recovery -> {
            if (recovery.bytes() != bytesEach) {
                bytesEach = recovery.bytes();
                kept = new Cache<>((int) Math.max(1, MOST_BYTES / bytesEach));
            }
            return kept.get(
                    new Key(source, comparison.reference().conditions()),
                    key -> recovery.complete(comparison.reference()).distributions());
        });
    }
}
