package transportbench.train;

import java.util.List;

/**
 * One row of a run's history. Losses are in normalised space.
 *
 * @param validationLoss NaN without validation cases
 * @param seconds of training so far
 */
public record Epoch(int number, float trainLoss, float validationLoss, float seconds) {
    static final List<String> COLUMNS = List.of("epoch", "train_loss", "validation_loss", "seconds");

    static Epoch of(double[] row) {
        return new Epoch((int) row[0], (float) row[1], (float) row[2], (float) row[3]);
    }

    double[] values() {
        return new double[] {number, trainLoss, validationLoss, seconds};
    }

    List<Object> row() {
        return List.of(number, trainLoss, Float.isNaN(validationLoss) ? "" : validationLoss, seconds);
    }
}
