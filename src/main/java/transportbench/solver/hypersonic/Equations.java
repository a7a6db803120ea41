package transportbench.solver.hypersonic;

import static transportbench.solver.hypersonic.Flow.AXIAL;
import static transportbench.solver.hypersonic.Flow.FREEDOM;
import static transportbench.solver.hypersonic.Flow.PRESSURE;
import static transportbench.solver.hypersonic.Flow.RADIAL;

/** The axisymmetric Navier-Stokes equations without their reactions: it draws up a flow's {@link Balance}. */
final class Equations {
    final Balance balance;
    /** The bulk quantities that pass each face of the wall, per unit area. */
    final double[][] atWall;

    private final Flow flow;
    private final Mesh mesh;
    private final Convection streamwise;
    private final Convection outward;
    private final Diffusion diffusion;
    private final FaceFlux flux;

    Equations(Flow flow) {
        this.flow = flow;
        mesh = flow.mesh;
        balance = new Balance(mesh, flow.gas);
        atWall = new double[mesh.columns][Balance.BULK];
        streamwise = new Convection(flow, mesh.upstream);
        outward = new Convection(flow, mesh.inner);
        diffusion = new Diffusion(flow);
        flux = new FaceFlux(flow.gas);
    }

    void evaluate() {
        flow.fillGhosts();
        balance.clear();
        streamwise.prepare();
        outward.prepare();
        diffusion.prepare();
        for (int i = 0; i <= mesh.columns; i++) {
            cross(mesh.upstream, streamwise, i);
            if (i < mesh.columns) {
                cross(mesh.inner, outward, i);
            }
        }
        mesh.forEachCell(this::hoop);
    }

    private void cross(Faces faces, Convection convection, int column) {
        for (int j = 0; j < faces.rows; j++) {
            int f = mesh.cell(column, j);
            boolean wall = faces.onWall(j);
            convection.through(f, wall, flux);
            if (flow.scene.viscous()) {
                diffusion.through(faces, f, wall, flux);
            }
            balance.bulk.exchange(faces, f, flux);
            double area = faces.area[f];
            double mass = flux.bulk[0];
            for (int k = 0; k < balance.carried.length; k++) {
                balance.carried[k].exchange(
                        faces,
                        f,
                        area * (mass * convection.upwind(f, mass, k) + flux.diffusing[k]),
                        area * (flux.conductance[k] + Math.max(0, mass)),
                        area * (flux.conductance[k] - Math.min(0, mass)));
            }
            if (wall) {
                System.arraycopy(flux.bulk, 0, atWall[column], 0, Balance.BULK);
            }
        }
    }

    /** A ring of gas is pushed outward by the pressure on its two cut ends. */
    private void hoop(int cell) {
        double section = mesh.section[cell];
        double u = flow.get(cell, AXIAL);
        double v = flow.get(cell, RADIAL);
        double softness = section / flow.get(cell, FREEDOM);
        double stress = flow.scene.viscous() ? diffusion.hoopStress(cell) : 0;
        balance.bulk.inflow[cell * Balance.BULK + RADIAL] += section * (flow.get(cell, PRESSURE) - stress);
        double[] diagonal = balance.bulk.diagonal;
        int row = cell * BlockLines.BLOCK + RADIAL * Balance.BULK;
        diagonal[row] -= softness * (u * u + v * v) / 2;
        diagonal[row + 1] += softness * u;
        diagonal[row + 2] += softness * v;
        diagonal[row + 3] -= softness;
    }
}
