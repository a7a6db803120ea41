package transportbench.field;

/** Velocity moments at one place, summed a row of velocities at a time so that the distribution need not be stored. */
public final class Moments {
    public double mass;
    public double momentumX;
    public double momentumY;
    public double energy;
    private double xx;
    private double xy;
    private double yy;
    private double energyFluxX;
    private double energyFluxY;

    /** Adds the nodes {@code (u[a], v)}, whose h and b already carry their quadrature weight. */
    public void add(double[] u, double v, double[] h, double[] b) {
        double h0 = 0;
        double h1 = 0;
        double h2 = 0;
        double b0 = 0;
        double flux = 0;
        for (int a = 0; a < u.length; a++) {
            double uh = u[a] * h[a];
            double uuh = u[a] * uh;
            h0 += h[a];
            h1 += uh;
            h2 += uuh;
            b0 += b[a];
            flux += u[a] * (uuh + b[a]);
        }
        double rowEnergy = (h2 + v * v * h0 + b0) / 2;
        mass += h0;
        momentumX += h1;
        momentumY += v * h0;
        energy += rowEnergy;
        xx += h2;
        xy += v * h1;
        yy += v * v * h0;
        energyFluxX += (flux + v * v * h1) / 2;
        energyFluxY += v * rowEnergy;
    }

    /** The mass that crosses a unit of area along a normal. */
    public double massFlux(int normalX, int normalY) {
        return momentumX * normalX + momentumY * normalY;
    }

    /** The energy flux into a wall that slides along x, in that wall's own frame. No mass crosses it. */
    public double heatInto(int normalX, int normalY, double wallSpeed) {
        return energyFluxX * normalX + (energyFluxY - wallSpeed * xy) * normalY;
    }

    public double stressXx() {
        return xx - momentumX * momentumX / mass;
    }

    public double stressXy() {
        return xy - momentumX * momentumY / mass;
    }

    public double stressYy() {
        return yy - momentumY * momentumY / mass;
    }

    /** The energy flux less what the flow carries and the work that the stress does. */
    public double heatFluxX() {
        return energyFluxX - (momentumX * (energy + stressXx()) + momentumY * stressXy()) / mass;
    }

    public double heatFluxY() {
        return energyFluxY - (momentumY * (energy + stressYy()) + momentumX * stressXy()) / mass;
    }

    GasState state() {
        double pressure = (2 * energy - (momentumX * momentumX + momentumY * momentumY) / mass) / 3;
        return new GasState(
                mass,
                momentumX / mass,
                momentumY / mass,
                pressure / mass,
                stressXx() - pressure,
                stressXy(),
                stressYy() - pressure,
                heatFluxX(),
                heatFluxY());
    }
}
