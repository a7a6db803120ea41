package transportbench.train;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import transportbench.tensor.Array;

/** Where a training stands, apart from the optimiser: its history and its place in the epoch. */
final class Course {
    private static final String HISTORY = "history";
    private static final String POSITION = "position";

    final List<Epoch> history = new ArrayList<>();
    /** Batches done in the current epoch. */
    int batches;

    double seconds;

    /** From a checkpoint, or the beginning if it holds only weights. */
    static Course from(Map<String, Array> state) {
        Course course = new Course();
        float[] position = state.getOrDefault(POSITION, Array.vector(0, 0)).values();
        course.batches = (int) position[0];
        course.seconds = position[1];
        float[] rows = state.getOrDefault(HISTORY, Array.vector()).values();
        int columns = Epoch.COLUMNS.size();
        for (int start = 0; start < rows.length; start += columns) {
            course.history.add(Epoch.of(IntStream.range(start, start + columns)
                    .mapToDouble(k -> rows[k])
                    .toArray()));
        }
        return course;
    }

    void addTo(Map<String, Array> state) {
        state.put(POSITION, Array.vector(batches, seconds));
        if (!history.isEmpty()) {
            int columns = Epoch.COLUMNS.size();
            state.put(HISTORY, Array.of(k -> history.get(k / columns).values()[k % columns], history.size(), columns));
        }
    }

    /** The epoch with the lowest validation loss, or the last without validation. */
    int keptEpoch() {
        return history.stream()
                .filter(epoch -> !Float.isNaN(epoch.validationLoss()))
                .min(Comparator.comparingDouble(Epoch::validationLoss))
                .map(Epoch::number)
                .orElse(history.size());
    }
}
