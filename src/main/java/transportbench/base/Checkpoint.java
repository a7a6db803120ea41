package transportbench.base;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.hipparchus.util.MathArrays;

/** Stores the state of a long computation as named arrays, so that it can resume after an interruption. */
public interface Checkpoint {
    /** A checkpoint that saves nothing. */
    Checkpoint NONE = new Checkpoint() {
        @Override
        public Optional<Snapshot> load() {
            return Optional.empty();
        }

        @Override
        public void save(Snapshot state) {}
    };

    /** The state of a computation at one moment. */
    record Snapshot(Map<String, double[]> arrays) {
        public double[] get(String name) {
            return Objects.requireNonNull(arrays.get(name), name);
        }

        public void put(String name, double... values) {
            arrays.put(name, values);
        }

        /** Stores a copy of a table's rows, one after the other. */
        public void putRows(String name, double[][] rows) {
            put(name, MathArrays.concatenate(rows));
        }

        /** Fills a table of the same shape with what {@link #putRows} stored. */
        public void copyInto(String name, double[][] rows) {
            DoubleBuffer values = DoubleBuffer.wrap(get(name));
            Arrays.stream(rows).forEach(values::get);
        }
    }

    Optional<Snapshot> load();

    void save(Snapshot state);
}
