package transportbench.base;

import java.util.Collection;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A fault that the user can mend. Its message is one line with the cause and the remedy, shown without a trace. */
public final class UserException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UserException(String message) {
        super(oneLine(message));
    }

    public UserException(String message, Throwable cause) {
        super(oneLine(message), cause);
    }

    /** The error for a name that is not among the choices. */
    public static UserException unknown(String kind, String name, Collection<String> choices) {
        return new UserException("Unknown %s '%s'; choose from %s.".formatted(kind, name, String.join(", ", choices)));
    }

    /** Whether a failure is one of these, or wraps one. */
    public static boolean isForeseen(Throwable failure) {
        return ExceptionUtils.indexOfType(failure, UserException.class) >= 0;
    }

    /** The line to show for any failure, foreseen or not. */
    public static String describe(Throwable failure) {
        if (isForeseen(failure)) {
            return String.valueOf(
                    ExceptionUtils.throwableOfType(failure, UserException.class).getMessage());
        }
        return ExceptionUtils.indexOfType(failure, OutOfMemoryError.class) >= 0
                ? "Java ran out of memory; close other programs, or use fewer cases or a smaller --budget."
                : oneLine("Unexpected failure: " + failure);
    }

    private static String oneLine(String text) {
        return text.strip().replaceAll("\\s*\\R\\s*", " ");
    }
}
