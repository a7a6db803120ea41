package transportbench.solver.hypersonic;

import static transportbench.solver.hypersonic.Flow.AXIAL;
import static transportbench.solver.hypersonic.Flow.RADIAL;

import transportbench.base.Checkpoint;

/** A flow's steps on a mesh of one size, whose edge moves out whenever the shock comes near it. */
final class March {
    /** Steps between two looks at the shock. */
    static final int STRIDE = 8;

    private static final int COLUMNS_PER_ROW = 4;
    /** A step's matrix is of first order and its fluxes of second, so the whole change would overshoot. */
    private static final double SHARE = 0.7;

    /** In a true step of time, the stream moves by this many columns. */
    private static final double TIMED_COURANT = 3;

    private Relaxation relaxation;
    private Pace pace;

    private March(Flow flow, Pace pace) {
        relaxation = new Relaxation(flow);
        this.pace = pace;
    }

    /** The body appears in the stream all at once, so the first steps are tiny. */
    static March start(Scene scene, int columns) {
        return new March(
                new Flow(scene, mesh(scene, Shock.firstHeights(scene.body(), columns))), Pace.from(1e-3, columns));
    }

    static March restore(Scene scene, Checkpoint.Snapshot saved) {
        Flow flow = new Flow(scene, mesh(scene, saved.get("heights")));
        System.arraycopy(saved.get("flow"), 0, flow.values, 0, flow.values.length);
        double[] pace = saved.get("pace");
        March march = new March(flow, new Pace(pace[0], pace[1], pace[2]));
        System.arraycopy(saved.get("daring"), 0, march.relaxation.daring, 0, flow.mesh.cells);
        return march;
    }

    void save(Checkpoint.Snapshot into) {
        into.put("heights", flow().mesh.heights);
        into.put("flow", flow().values);
        into.put("pace", pace.courant(), pace.ceiling(), pace.limit());
        into.put("daring", relaxation.daring);
    }

    /** Goes on with cells of half the size. */
    March refined() {
        return new March(moved(new Shock(flow()).heights(2 * columns())), Pace.from(0.3, 2 * columns()));
    }

    Flow flow() {
        return relaxation.flow;
    }

    int columns() {
        return flow().mesh.columns;
    }

    /** The seconds that pass in a true step of time. */
    double timeStep() {
        return TIMED_COURANT
                * flow().scene.body().length()
                / columns()
                / flow().scene.speed();
    }

    /** Takes {@link #STRIDE} steps: true steps of time, or else each cell's own, which only lead to the steady state. */
    void stride(boolean timed) {
        Shock shock = new Shock(flow());
        if (shock.crowded()) {
            relaxation = new Relaxation(moved(shock.grown()));
        }
        double timeStep = timeStep() / SHARE;
        for (int step = 0; step < STRIDE; step++) {
            pace = pace.next(relaxation.step(timed ? cell -> timeStep : this::localStep, SHARE));
        }
    }

    void slowDown() {
        pace = pace.slower(columns());
    }

    Loads loads() {
        return Loads.of(flow().mesh, relaxation.equations);
    }

    double residual() {
        return relaxation.residual();
    }

    /** Sound across the rows sets no limit, since each column is solved whole. */
    private double localStep(int cell) {
        Flow flow = flow();
        Mesh mesh = flow.mesh;
        double u = flow.get(cell, AXIAL);
        double v = flow.get(cell, RADIAL);
        double sound = Math.sqrt(Flow.squaredSound(flow.values, cell * flow.width));
        double outward = Math.abs(u * mesh.inner.normalX[cell] + v * mesh.inner.normalR[cell]);
        return pace.courant()
                * mesh.volume[cell]
                / ((Math.sqrt(u * u + v * v) + sound) * mesh.upstream.area[cell] + outward * mesh.inner.area[cell]);
    }

    private Flow moved(double[] heights) {
        return new Sampler(flow()).onto(mesh(flow().scene, heights));
    }

    private static Mesh mesh(Scene scene, double[] heights) {
        return new Mesh(scene.body(), (heights.length - 1) / COLUMNS_PER_ROW, scene.clustering(), heights);
    }
}
