package transportbench.train;

import transportbench.base.Numbers;

/**
 * How far a run's saved weights have come.
 *
 * @param keptEpoch the epoch that the weights are from: the best on the validation cases, or else the last
 * @param seconds spent training, over all resumptions
 */
public record Outcome(boolean finished, int epochs, int keptEpoch, double seconds) {
    static final Outcome NOT_STARTED = new Outcome(false, 0, 0, 0);

    @Override
    public String toString() {
        String kept = keptEpoch == epochs ? "" : ", weights from epoch " + keptEpoch;
        return (epochs == 0 && finished ? "fitted" : Numbers.counted(epochs, "epoch")) + " in "
                + Numbers.duration(seconds) + kept;
    }
}
