package transportbench.field;

import java.util.Comparator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import transportbench.base.Numbers;
import transportbench.base.UserException;

/** A point of the flow, in grid coordinates. */
public record SamplePoint(double x, double y) {
    public static SamplePoint of(Grid grid, int cell) {
        GridIndex centre = GridIndex.of(grid, cell);
        return new SamplePoint(grid.x(centre), grid.y(centre));
    }

    /** Parses text of the form {@code X,Y}. */
    public static SamplePoint parse(String text) {
        String[] parts = text.split(",", -1);
        if (parts.length != 2) {
            throw new UserException("A point is written X,Y, such as 0.5,0.25, not '%s'.".formatted(text.strip()));
        }
        return new SamplePoint(Numbers.parse("A point's x", parts[0]), Numbers.parse("A point's y", parts[1]));
    }

    public int cell(Grid grid) {
        return grid.cellAt(x, y);
    }

    /** Takes this point as a physical position, and returns the nearest point of a grid, in the grid's coordinates. */
    public SamplePoint nearestPosition(Grid grid) {
        ToDoubleFunction<Integer> distance = cell -> grid.position(cell).distance(x, y);
        int nearest = IntStream.range(0, grid.cells())
                .boxed()
                .min(Comparator.comparingDouble(distance))
                .orElseThrow();
        double spacing = grid.neighbourhood(nearest, 1)
                .mapToDouble(cell -> grid.position(cell).distance(grid.position(nearest)))
                .max()
                .orElseThrow();
        if (distance.applyAsDouble(nearest) > spacing) {
            throw new UserException("The point %s is outside the grid, whose nearest point is %s."
                    .formatted(
                            this,
                            new SamplePoint(
                                    grid.position(nearest).getX(),
                                    grid.position(nearest).getY())));
        }
        return of(grid, nearest);
    }

    public void requireGas(Domain domain) {
        Bounds bounds = domain.grid().bounds();
        if (!bounds.contains(x, y)) {
            throw new UserException("The point %s is outside the flow; x runs from %s to %s, and y from %s to %s."
                    .formatted(
                            this,
                            Numbers.plain(bounds.left()),
                            Numbers.plain(bounds.right()),
                            Numbers.plain(bounds.bottom()),
                            Numbers.plain(bounds.top())));
        }
        if (!domain.fluid()[cell(domain.grid())]) {
            throw new UserException("The point " + this + " is inside the body; choose one in the gas.");
        }
    }

    @Override
    public String toString() {
        return "(" + Numbers.readable(x, 3) + ", " + Numbers.readable(y, 3) + ")";
    }
}
