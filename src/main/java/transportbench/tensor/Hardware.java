package transportbench.tensor;

import com.sun.management.OperatingSystemMXBean;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** What this machine offers a training. */
public final class Hardware {
    public static final String VISIBLE_CARDS = "CUDA_VISIBLE_DEVICES";

    private static final long MEBIBYTE = 1 << 20;
    private static final int AMPERE = 8;
    private static final String PROCESSOR = describeProcessor();

    /** An NVIDIA card. */
    public record Card(String name, String driver, long freeBytes, double computeCapability) {}

    private Hardware() {}

    public static int cores() {
        return Runtime.getRuntime().availableProcessors();
    }

    /** The host's memory, or the container's limit if that is lower. */
    public static long memoryBytes() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    }

    /** Whether a device is known to compute in bfloat16 itself. For processors that is known only on Linux. */
    public static boolean hasBfloat16(Device device) {
        if (device == Device.CUDA) {
            return card().filter(found -> found.computeCapability() >= AMPERE).isPresent();
        }
        return PROCESSOR.contains("bf16");
    }

    static boolean isAmd() {
        return PROCESSOR.contains("AuthenticAMD");
    }

    private static String describeProcessor() {
        try {
            return Files.readString(Path.of("/proc/cpuinfo"));
        } catch (IOException e) {
            // Windows names the maker here.
            return System.getenv().getOrDefault("PROCESSOR_IDENTIFIER", "");
        }
    }

    /** The first of those that this process may use. */
    public static Optional<Card> card() {
        return query(
                        "name,driver_version,memory.free,compute_cap",
                        visible().stream()
                                .limit(1)
                                .filter(id -> !id.startsWith("MIG-"))
                                .map(id -> "--id=" + id))
                .stream()
                .map(line -> line.split(", ", -1))
                .filter(parts -> parts.length == 4)
                .findFirst()
                .map(parts -> new Card(
                        parts[0], parts[1], NumberUtils.toLong(parts[2]) * MEBIBYTE, NumberUtils.toDouble(parts[3])));
    }

    /** All that it may use, as {@link #VISIBLE_CARDS} takes them. */
    public static List<String> cards() {
        return visible().isEmpty()
                ? query("uuid", Stream.empty()).stream()
                        .filter(id -> id.startsWith("GPU-"))
                        .toList()
                : visible();
    }

    private static List<String> visible() {
        return List.of(StringUtils.split(System.getenv().getOrDefault(VISIBLE_CARDS, ""), ", "));
    }

    private static List<String> query(String columns, Stream<String> options) {
        try {
            Process query = new ProcessBuilder(Stream.concat(
                                    Stream.of("nvidia-smi", "--query-gpu=" + columns, "--format=csv,noheader,nounits"),
                                    options)
                            .toList())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (BufferedReader output = query.inputReader()) {
                return output.lines().toList();
            }
        } catch (IOException e) {
            return List.of();
        }
    }
}
