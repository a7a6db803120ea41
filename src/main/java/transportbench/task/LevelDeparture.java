package transportbench.task;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import transportbench.field.FlowCase;
import transportbench.field.Quantity;
import transportbench.field.levels.LevelPopulations;
import transportbench.field.levels.VibrationalLevels;

/** The fields that show how far each vibrational level lies from the Boltzmann line through levels 0 and 1. */
public final class LevelDeparture {
    /** The stored field that holds the temperature of that line. */
    public static final String TEMPERATURE = "T_vib";

    /** Levels 0 and 1 lie on the line by definition. */
    public static final List<Integer> LEVELS =
            IntStream.range(2, VibrationalLevels.COUNT).boxed().toList();

    private static final List<Quantity> QUANTITIES = LEVELS.stream()
            .map(level -> new Quantity("departure_" + level, "Level " + level + " over its Boltzmann line", "decades"))
            .toList();

    private LevelDeparture() {}

    public static Quantity quantity(int level) {
        return QUANTITIES.get(LEVELS.indexOf(level));
    }

    /** Returns the level whose departure a quantity is, if it is one. */
    public static Optional<Integer> level(Quantity quantity) {
        return Optional.of(QUANTITIES.indexOf(quantity))
                .filter(index -> index >= 0)
                .map(LEVELS::get);
    }

    /** Returns the field of every level. */
    public static Stream<DerivedField> fields() {
        return LEVELS.stream()
                .map(level -> new DerivedField(quantity(level), flow -> cell -> decades(flow, level, cell)));
    }

    /**
     * Returns the base-10 logarithm of a level's ratio to the line. It is zero where the line's share is too small to be
     * kept, as it is ahead of the shock, since any ratio to so little would mean nothing.
     */
    private static double decades(FlowCase flow, int level, int cell) {
        LevelPopulations levels = Objects.requireNonNull(flow.levels());
        double line = levels.boltzmannShare(level, cell, flow.values(TEMPERATURE)[cell]);
        double share = levels.share(level, cell);
        return line > LevelPopulations.MIN_SHARE
                ? Math.log10((Double.isNaN(share) ? LevelPopulations.MIN_SHARE : share) / line)
                : 0;
    }
}
