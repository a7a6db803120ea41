package transportbench.analysis.loads;

import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import transportbench.analysis.Profile;
import transportbench.field.BodyOutline;
import transportbench.field.FlowCase;
import transportbench.field.ForceCoefficients;
import transportbench.field.ProfilePath;
import transportbench.field.WallLoads;
import transportbench.task.SimulatedTask;
import transportbench.task.Task;

/** Computes the {@link Load}s of a flow, in the same way for a reference and for a prediction. */
public final class Loads {
    private Loads() {}

    /** Returns the loads that the task has. There are none without wall loads, and one that is undefined is NaN. */
    public static Map<Load, Double> of(Task task, FlowCase flow) {
        Map<Load, Double> loads = new EnumMap<>(Load.class);
        WallLoads wall = flow.wall();
        if (wall == null || !(task instanceof SimulatedTask simulated)) {
            return loads;
        }
        simulated.freestream(flow.conditions()).ifPresent(freestream -> {
            if (task.axisymmetric()) {
                loads.put(Load.DRAG, forebodyDrag(wall, freestream));
            } else {
                ForceCoefficients forces = forces(wall, flow.domain().requireBody(), freestream);
                loads.put(Load.DRAG, forces.drag());
                if (task.cases().describesShape()) {
                    loads.put(Load.LIFT, forces.lift());
                }
            }
        });
        int firstHeated = 0;
        if (task.physics().shockDominated()) {
            int[] reversed = IntStream.range(1, wall.x().length - 1)
                    .filter(face -> wall.shear()[face] < 0)
                    .toArray();
            loads.put(Load.SEPARATION, reversed.length == 0 ? Double.NaN : zeroOfShear(wall, reversed[0] - 1));
            loads.put(
                    Load.REATTACHMENT,
                    reversed.length == 0 ? Double.NaN : zeroOfShear(wall, reversed[reversed.length - 1]));
            // The heat flux at a sharp tip grows without limit as the mesh is refined, so the front half is left out.
            firstHeated = (int) IntStream.range(0, wall.x().length)
                    .filter(face -> wall.x()[face] < wall.x()[wall.x().length - 1] / 2)
                    .count();
        }
        int peak = IntStream.range(firstHeated, wall.x().length)
                .reduce((best, face) -> wall.heatFlux()[face] > wall.heatFlux()[best] ? face : best)
                .orElseThrow();
        loads.put(Load.PEAK_HEATING, (double) wall.heatFlux()[peak]);
        loads.put(Load.PEAK_HEATING_X, (double) wall.x()[peak]);
        task.display().cuts().stream()
                .filter(ProfilePath.Stagnation.class::isInstance)
                .forEach(line -> loads.put(Load.STAND_OFF, standOff(line, flow)));
        return loads;
    }

    private static ForceCoefficients forces(WallLoads wall, BodyOutline body, SimulatedTask.Freestream freestream) {
        double x = 0;
        double y = 0;
        for (int face = 0; face < body.faces(); face++) {
            double normalX = body.normalX(face);
            double normalY = body.normalY(face);
            // The shear is positive toward the rear on both sides of the body.
            double shear = Math.copySign(1, normalY) * wall.shear()[face];
            x += body.length(face) * (shear * normalY - wall.pressure()[face] * normalX);
            y -= body.length(face) * (shear * normalX + wall.pressure()[face] * normalY);
        }
        double reference = freestream.dynamicPressure() * body.bounds().width();
        return new ForceCoefficients(x / reference, y / reference);
    }

    /** Returns the drag of a body of revolution over its frontal area, with the freestream's pressure on its base. */
    private static double forebodyDrag(WallLoads wall, SimulatedTask.Freestream freestream) {
        double force = 0;
        for (int face = 1; face < wall.x().length; face++) {
            double pressure = (wall.pressure()[face - 1] + wall.pressure()[face]) / 2 - freestream.pressure();
            double shear = (wall.shear()[face - 1] + wall.shear()[face]) / 2;
            force += (wall.y()[face - 1] + wall.y()[face])
                    * (pressure * (wall.y()[face] - wall.y()[face - 1])
                            + shear * (wall.x()[face] - wall.x()[face - 1]));
        }
        return force / (freestream.dynamicPressure() * Math.pow(NumberUtils.max(wall.y()), 2));
    }

    /** Returns the x between a face and the next at which the shear changes its sign. */
    private static double zeroOfShear(WallLoads wall, int face) {
        double fraction =
                Math.abs(wall.shear()[face]) / (Math.abs(wall.shear()[face]) + Math.abs(wall.shear()[face + 1]));
        return wall.x()[face] + fraction * (wall.x()[face + 1] - wall.x()[face]);
    }

    /** Returns how far before the nose the temperature has made half of its rise. */
    private static double standOff(ProfilePath line, FlowCase flow) {
        return flow.domain().requireBody().x(0)
                - Profile.along(line, flow.field("T")).positionOfRise(0.5);
    }
}
