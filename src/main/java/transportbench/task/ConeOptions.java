package transportbench.task;

import transportbench.base.Numbers;
import transportbench.base.UserException;

/**
 * The settings that only the double cone's solver has.
 *
 * @param vibrationExchange whether a state-to-state gas has V-V exchange
 * @param rows the number of rows on which the solution is stored
 */
public record ConeOptions(Gas gas, boolean vibrationExchange, int rows) {
    /** How the vibration of the molecules is modelled. */
    public enum Gas {
        /** All levels share one vibrational temperature. */
        TWO_TEMPERATURE,

        /** Each of 55 levels has its own population. */
        STATE_TO_STATE
    }

    /** The paper's number of rows. */
    public static final int DEFAULT_ROWS = 17;

    public static final int MIN_ROWS = 9;
    public static final int MAX_ROWS = 257;
    public static final ConeOptions DEFAULT = new ConeOptions(Gas.TWO_TEMPERATURE, true, DEFAULT_ROWS);

    public ConeOptions {
        Numbers.requireWithin("rows", rows, MIN_ROWS, MAX_ROWS);
        if (!vibrationExchange && gas != Gas.STATE_TO_STATE) {
            throw new UserException(
                    "Only the state-to-state gas has V-V exchange to turn off; choose that gas, or leave this out.");
        }
    }

    /** Describes in words how these settings differ from the defaults, with a comma before each difference. */
    String describe() {
        return (gas == Gas.STATE_TO_STATE ? ", state-to-state" : "")
                + (vibrationExchange ? "" : " without V-V")
                + (rows == DEFAULT_ROWS ? "" : ", on " + rows + " rows");
    }
}
