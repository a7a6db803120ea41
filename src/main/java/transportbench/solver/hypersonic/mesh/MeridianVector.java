package transportbench.solver.hypersonic.mesh;

/** A position or a displacement in the plane of the axis x and the radius r, in m. */
public record MeridianVector(double x, double r) {
    MeridianVector plus(MeridianVector other) {
        return new MeridianVector(x + other.x, r + other.r);
    }

    MeridianVector minus(MeridianVector other) {
        return new MeridianVector(x - other.x, r - other.r);
    }

    MeridianVector times(double factor) {
        return new MeridianVector(factor * x, factor * r);
    }

    double cross(MeridianVector other) {
        return x * other.r - r * other.x;
    }
}
