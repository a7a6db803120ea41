package transportbench.tensor;

import org.apache.commons.lang3.StringUtils;
import transportbench.base.UserException;

/** Where a training runs. */
public enum Device {
    CPU,
    CUDA;

    public UserException unavailable(String why) {
        return new UserException("%s is not available: %s. Use the device cpu, or see 'doctor'."
                .formatted(this, StringUtils.stripEnd(why, ".")));
    }
}
