package transportbench.analysis.inspect;

import transportbench.field.Spot;

/**
 * A place on one of the reference's shocks.
 *
 * @param ray along the normal, from the low pressure to the high
 * @param noise the pressure's standard deviation in one cell there
 */
record Station(Ray ray, Step step, double noise) {
    Spot spot() {
        return ray.spot(step.centre());
    }
}
