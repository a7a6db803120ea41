package transportbench.train;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import transportbench.tensor.Device;
import transportbench.tensor.Hardware;

/**
 * The device that a {@link DeviceChoice} comes to.
 *
 * @param card empty on the CPU, and where nvidia-smi does not describe it
 * @param reason why {@code auto} chose this; null if the user did
 */
public record Target(
        Device device,
        Optional<Hardware.Card> card,
        @Nullable String reason) {
    /** The reason on most machines, which calls for no warning. */
    public static final String NO_SET_UP = "no GPU is set up";

    public static Target cpu(@Nullable String reason) {
        return new Target(Device.CPU, Optional.empty(), reason);
    }

    /** With no set-up to consult, no card has passed a self-test, so only {@code cuda} gives one. */
    public static Target unchecked(DeviceChoice choice) {
        return choice == DeviceChoice.CUDA ? new Target(Device.CUDA, Hardware.card(), null) : cpu(null);
    }
}
