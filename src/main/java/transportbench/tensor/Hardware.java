package transportbench.tensor;

import com.sun.management.OperatingSystemMXBean;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;

/** What this machine offers a training. */
public final class Hardware {
    private static final long MEBIBYTE = 1 << 20;
    private static final int AMPERE = 8;
    private static final String PROCESSOR = describeProcessor();

    /** The first NVIDIA card. */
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

    public static Optional<Card> card() {
        try {
            Process query = new ProcessBuilder(
                            "nvidia-smi",
                            "--query-gpu=name,driver_version,memory.free,compute_cap",
                            "--format=csv,noheader,nounits")
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (BufferedReader output = query.inputReader()) {
                return output.lines()
                        .map(line -> line.split(", ", -1))
                        .filter(parts -> parts.length == 4)
                        .findFirst()
                        .map(parts -> new Card(
                                parts[0],
                                parts[1],
                                NumberUtils.toLong(parts[2]) * MEBIBYTE,
                                NumberUtils.toDouble(parts[3])));
            }
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
