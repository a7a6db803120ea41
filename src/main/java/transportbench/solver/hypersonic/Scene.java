package transportbench.solver.hypersonic;

/**
 * A body in a uniform stream along its axis.
 *
 * @param carried what the stream's gas carries
 * @param viscous if not, nothing diffuses and the gas slips along the wall
 */
public record Scene(
        Gas gas,
        Body body,
        double density,
        double speed,
        double temperature,
        double[] carried,
        double wallTemperature,
        boolean viscous) {
    /** For a mesh's {@link Mesh#clustering}. It follows the thickness of the boundary layer. */
    double clustering() {
        double[] coefficients = new double[Gas.DIFFUSION + gas.carried()];
        gas.transport(temperature, carried, 0, coefficients, 0);
        double reynolds = density * speed * body.length() / coefficients[Gas.VISCOSITY];
        return viscous ? 3.6 / Math.sqrt(reynolds) : 1;
    }

    double pressure() {
        return density * gas.gasConstant(carried, 0) * temperature;
    }
}
