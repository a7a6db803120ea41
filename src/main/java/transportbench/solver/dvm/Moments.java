package transportbench.solver.dvm;

/** Velocity moments at one place, summed as a sweep passes so that the distribution is never stored. */
final class Moments {
    double mass;
    double momentumX;
    double momentumY;
    double energy;
    private double xx;
    private double xy;
    private double yy;
    private double energyFluxX;
    private double energyFluxY;

    /** Adds the nodes {@code (u[a], v)}, whose h and b already carry their quadrature weight. */
    void add(double[] u, double v, double[] h, double[] b) {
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
    double massFlux(Side side) {
        return momentumX * side.normalX + momentumY * side.normalY;
    }

    /** The energy flux into a wall that slides along x, in that wall's own frame. No mass crosses it. */
    double heatInto(Side side, double wallSpeed) {
        return energyFluxX * side.normalX + (energyFluxY - wallSpeed * xy) * side.normalY;
    }

    double stressXx() {
        return xx - momentumX * momentumX / mass;
    }

    double stressXy() {
        return xy - momentumX * momentumY / mass;
    }

    double stressYy() {
        return yy - momentumY * momentumY / mass;
    }

    /** The energy flux less what the flow carries and the work that the stress does. */
    double heatFluxX() {
        return energyFluxX - (momentumX * (energy + stressXx()) + momentumY * stressXy()) / mass;
    }

    double heatFluxY() {
        return energyFluxY - (momentumY * (energy + stressYy()) + momentumX * stressXy()) / mass;
    }
}
