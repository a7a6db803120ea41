package transportbench.base;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Where a long computation keeps its state, as named arrays, so that it can go on after an interruption. */
public interface Checkpoint {
    /** Keeps nothing. */
    Checkpoint NONE = new Checkpoint() {
        @Override
        public Optional<Snapshot> load() {
            return Optional.empty();
        }

        @Override
        public void save(Snapshot state) {}
    };

    /** One state. */
    record Snapshot(Map<String, double[]> named) {
        public double[] get(String name) {
            return Objects.requireNonNull(named.get(name), name);
        }

        public void put(String name, double... values) {
            named.put(name, values);
        }
    }

    Optional<Snapshot> load();

    void save(Snapshot state);
}
