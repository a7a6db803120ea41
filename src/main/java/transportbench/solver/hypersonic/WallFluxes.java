package transportbench.solver.hypersonic;

import java.util.List;
import java.util.stream.IntStream;
import transportbench.solver.hypersonic.flux.FaceFlux;
import transportbench.solver.hypersonic.mesh.BodyFittedMesh;
import transportbench.solver.hypersonic.mesh.FaceLine;
import transportbench.solver.hypersonic.mesh.MeridianVector;

/** The position (m), pressure and shear stress (Pa), and heat flux into the wall (W/m²) of each wall face. */
public record WallFluxes(double[] x, double[] r, double[] pressure, double[] shear, double[] heatFlux) {
    /** Returns the wall faces of a mesh, without loads. */
    static WallFluxes zeros(BodyFittedMesh mesh) {
        List<MeridianVector> points =
                IntStream.rangeClosed(1, mesh.columns).mapToObj(mesh::wallPoint).toList();
        return new WallFluxes(
                points.stream().mapToDouble(MeridianVector::x).toArray(),
                points.stream().mapToDouble(MeridianVector::r).toArray(),
                new double[mesh.columns],
                new double[mesh.columns],
                new double[mesh.columns]);
    }

    /** Sets a column's loads from the fluxes between its rows. */
    void record(int column, FaceLine faces, FaceFlux fluxes) {
        double axial = fluxes.flux[FaceFlux.AXIAL][1] / faces.area[1];
        double radial = fluxes.flux[FaceFlux.RADIAL][1] / faces.area[1];
        pressure[column - 1] = axial * faces.normalX[1] + radial * faces.normalR[1];
        shear[column - 1] = radial * faces.normalX[1] - axial * faces.normalR[1];
        heatFlux[column - 1] = -fluxes.flux[FaceFlux.ENERGY][1] / faces.area[1];
    }

    /** Returns the x at which the shear first turns negative, or that of the last face if the flow stays attached. */
    public double separationX() {
        int i = firstSeparatedFace();
        return i == x.length ? x[i - 1] : x[i] + (x[i - 1] - x[i]) * shear[i] / (shear[i] - Math.max(0, shear[i - 1]));
    }

    /** Returns the first face past the tip whose shear is negative, or the number of faces if there is none. */
    int firstSeparatedFace() {
        return IntStream.range(1, x.length)
                .filter(i -> shear[i] < 0)
                .findFirst()
                .orElse(x.length);
    }

    /** Returns the face with the highest pressure. */
    public int peakPressureFace() {
        return IntStream.range(0, x.length).reduce(0, (best, i) -> pressure[i] > pressure[best] ? i : best);
    }
}
