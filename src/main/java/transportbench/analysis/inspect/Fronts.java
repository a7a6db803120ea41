package transportbench.analysis.inspect;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import transportbench.field.Field;
import transportbench.field.Grid;
import transportbench.field.Spot;

/**
 * Finds a flow's shocks: ridges of the pressure's gradient, across which supersonic gas is compressed by more than the
 * noise could feign.
 */
final class Fronts {
    /** The least pressure ratio. */
    private static final double RATIO = 1.15;
    /** The least jump, in standard deviations of a cell. */
    private static final double CLEARANCE = 8;
    /** Between stations, in cells. */
    private static final double SPACING = 3;
    /** A front bridges a gap of up to this many cells. */
    private static final double GAP = 9;

    private static final int LEAST_STATIONS = 4;

    private final Truth truth;
    private final Field pressure;
    private final Field noise;
    private final Field mach;
    private final Field steepness;
    private final Field smooth;

    private Fronts(Truth truth, Field pressure, Field noise) {
        this.truth = truth;
        this.pressure = pressure;
        this.noise = noise;
        mach = truth.field(truth.task().machField());
        smooth = blurred(pressure, truth.noisy() ? 12 : 4);
        steepness = Field.of(smooth.domain(), cell -> smooth.slope(cell).length());
    }

    /** Each shock's stations, in their order along it. */
    static List<List<Station>> of(Truth truth, Field pressure, Field noise) {
        List<List<Station>> fronts = chains(new Fronts(truth, pressure, noise).stations());
        List<Station> all = fronts.stream().flatMap(List::stream).toList();
        double thickness = all.stream()
                .mapToDouble(each -> each.step().thickness() / Ray.DENSITY)
                .average()
                .orElse(0);
        // A compression that is thicker than it is long is a rarefied gas piling up at the body, and no front.
        return SPACING * all.size() > thickness ? fronts : List.of();
    }

    private List<Station> stations() {
        Grid grid = truth.grid();
        Field u = truth.field("u");
        Field v = truth.field("v");
        List<Integer> ridge = pressure.domain()
                .fluidCells()
                .filter(this::onRidge)
                .filter(cell -> smooth.slope(cell)
                                .dot(truth.mapping().step(Spot.of(grid, cell), u.values()[cell], v.values()[cell]))
                        > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(cell -> -steepness.values()[cell]))
                .toList();
        List<Spot> tried = new ArrayList<>();
        List<Station> stations = new ArrayList<>();
        for (int cell : ridge) {
            Spot spot = Spot.of(grid, cell);
            if (tried.stream().allMatch(other -> other.minus(spot).length() >= SPACING)) {
                tried.add(spot);
                station(new Ray(spot, smooth.slope(cell).unit())).ifPresent(stations::add);
            }
        }
        return stations;
    }

    private boolean onRidge(int cell) {
        double here = steepness.values()[cell];
        // Even a front that filled its whole ray would be steeper than this.
        if (!(here * Ray.MIDDLE
                > Math.max((RATIO - 1) * smooth.values()[cell], 4 * CLEARANCE * noise.values()[cell]))) {
            return false;
        }
        Spot normal = smooth.slope(cell).unit();
        return DoubleStream.of(-2, -1, 1, 2)
                .mapToObj(way -> Spot.of(truth.grid(), cell).plus(way, normal))
                .allMatch(
                        spot -> spot.within(truth.grid()) && steepness.interpolate(spot.row(), spot.column()) <= here);
    }

    private Optional<Station> station(Ray ray) {
        Grid grid = truth.grid();
        return Step.near(ray.sample(pressure, truth.noisy()), Ray.MIDDLE, 2 * Ray.DENSITY, 0)
                .map(step -> new Station(
                        ray, step, noise.values()[ray.spot(step.centre()).cell(grid)]))
                .filter(station -> {
                    Step step = station.step();
                    return step.high() > RATIO * step.low()
                            && step.jump() > CLEARANCE * station.noise()
                            && Math.abs(step.centre() - Ray.MIDDLE) < 2 * Ray.DENSITY + step.thickness() / 2
                            // A front that the grid's edge cuts short would seem thinner than it is.
                            && DoubleStream.of(-0.8, 0.8)
                                    .allMatch(way -> ray.spot(step.centre() + way * step.thickness())
                                            .within(grid))
                            && mach.values()[ray.spot(step.foot()).cell(grid)] > 1;
                });
    }

    /** Links stations from the steepest outward, each to the nearest one ahead that faces the same way. */
    private static List<List<Station>> chains(List<Station> stations) {
        List<Station> free = new ArrayList<>(stations);
        List<List<Station>> chains = new ArrayList<>();
        while (!free.isEmpty()) {
            List<Station> chain = new ArrayList<>(List.of(free.remove(0)));
            for (int way : new int[] {1, -1}) {
                Optional<Station> next = next(chain.get(chain.size() - 1), way, free);
                while (next.isPresent()) {
                    free.remove(next.get());
                    chain.add(next.get());
                    next = next(next.get(), way, free);
                }
                Collections.reverse(chain);
            }
            chains.add(chain);
        }
        return chains.stream().filter(chain -> chain.size() >= LEAST_STATIONS).toList();
    }

    private static Optional<Station> next(Station from, int way, List<Station> free) {
        Ray ray = from.ray();
        Function<Station, Spot> step = other -> other.ray().centre().minus(ray.centre());
        return free.stream()
                .filter(other -> step.apply(other).length() < GAP
                        && other.ray().direction().dot(ray.direction()) > 0.5
                        && way * step.apply(other).unit().dot(ray.direction().turned()) > 0.7)
                .min(Comparator.comparingDouble(other -> step.apply(other).length()));
    }

    /** Each pass spreads a cell's value over its fluid neighbours, and adds half a cell squared to the blur's variance. */
    private static Field blurred(Field field, int passes) {
        Grid grid = field.domain().grid();
        boolean[] fluid = field.domain().fluid();
        float[] values = field.values().clone();
        for (int pass = 0; pass < 2 * passes; pass++) {
            int stride = pass % 2 == 0 ? 1 : grid.columns();
            float[] before = values.clone();
            for (int cell = 0; cell + stride < values.length; cell++) {
                if (fluid[cell] && fluid[cell + stride] && (stride > 1 || (cell + 1) % grid.columns() > 0)) {
                    float flux = (before[cell + stride] - before[cell]) / 4;
                    values[cell] += flux;
                    values[cell + stride] -= flux;
                }
            }
        }
        return new Field(field.domain(), values);
    }
}
