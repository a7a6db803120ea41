package transportbench.train;

import java.util.Optional;
import transportbench.base.Names;
import transportbench.base.Numbers;
import transportbench.task.CaseTables;
import transportbench.tensor.Device;
import transportbench.tensor.Hardware;
import transportbench.tensor.Precision;

/**
 * What a training runs on. A worker that cannot have this fails, so it is also what was really used.
 *
 * @param hardware the card's name, or the processor's architecture
 * @param chunk the most cases that pass through the network at once
 */
public record Compute(Device device, String hardware, int threads, Precision precision, int chunk) {
    public static final int MOST_THREADS = 1024;
    /** Gradients and libtorch's scratch space need about as much again as the forward pass's values. */
    private static final int BYTES_PER_VALUE = 2 * Float.BYTES;

    /** A processor gains nothing from more cases at once than fit in this. */
    private static final long MOST_HOST_BYTES = 1L << 30;

    /** Baselines are fitted in Java, whatever device was asked for, and their runs say so. */
    static final Compute JAVA = new Compute(Device.CPU, System.getProperty("os.arch"), 1, Precision.FLOAT32, 1);

    static Compute of(Settings settings, long valuesPerCase, int batch) {
        Device device = settings.choice(Setting.DEVICE, Device.CPU);
        Optional<Hardware.Card> card = device == Device.CUDA ? Hardware.card() : Optional.empty();
        long room = card.map(found -> found.freeBytes() / 2)
                .orElseGet(() -> Math.min(MOST_HOST_BYTES, Hardware.memoryBytes() / 3));
        long fitting = room / Math.max(1, BYTES_PER_VALUE * valuesPerCase);
        return new Compute(
                device,
                card.map(Hardware.Card::name).orElse(System.getProperty("os.arch")),
                settings.whole(Setting.THREADS, Hardware.cores(), 1, MOST_THREADS),
                settings.choice(Setting.PRECISION, Precision.FLOAT32),
                settings.whole(Setting.CHUNK, (int) Math.max(1, Math.min(batch, fitting)), 1, CaseTables.MOST_CASES));
    }

    /** For example {@code CPU, 2 threads} or {@code CUDA (NVIDIA H100), bfloat16}. */
    @Override
    public String toString() {
        String where = device == Device.CUDA ? "CUDA (" + hardware + ")" : "CPU, " + Numbers.counted(threads, "thread");
        return precision == Precision.FLOAT32 ? where : where + ", " + Names.of(precision);
    }
}
