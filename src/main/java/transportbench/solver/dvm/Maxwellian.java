package transportbench.solver.dvm;

/** A gas in equilibrium. Its pressure is density x temperature / 2, and its b is h x temperature / 2. */
record Maxwellian(double density, double u, double v, double temperature) {
    /** The equilibrium with that mass, momentum and energy per volume. */
    static Maxwellian ofConserved(double mass, double momentumX, double momentumY, double energy) {
        double u = momentumX / mass;
        double v = momentumY / mass;
        return new Maxwellian(mass, u, v, (energy / mass - (u * u + v * v) / 2) * 4 / 3);
    }
}
