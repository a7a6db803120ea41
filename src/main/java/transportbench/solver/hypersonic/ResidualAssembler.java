package transportbench.solver.hypersonic;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import transportbench.solver.hypersonic.flux.ColumnSides;
import transportbench.solver.hypersonic.flux.FaceFlux;
import transportbench.solver.hypersonic.flux.FaceSide;
import transportbench.solver.hypersonic.gas.ColumnMath;
import transportbench.solver.hypersonic.gas.GasColumn;
import transportbench.solver.hypersonic.gas.SourceTerms;
import transportbench.solver.hypersonic.gas.ThermochemistryModel;
import transportbench.solver.hypersonic.linear.ColumnRange;
import transportbench.solver.hypersonic.mesh.BodyFittedMesh;
import transportbench.solver.hypersonic.mesh.FaceLine;

/**
 * Assembles the {@link LinearSystem} of the axisymmetric Navier-Stokes equations for a range of columns. It finishes
 * each column while that is in the cache, and writes to no other range, so several assemblers can work at once.
 */
final class ResidualAssembler {
    private final PrimitiveState flow;
    private final BodyFittedMesh mesh;
    private final ThermochemistryModel gas;
    private final LinearSystem system;
    private final ThermochemistryModel.Kinetics kinetics;

    /** The sides and the upstream faces of the even and the odd columns. */
    private final ColumnSides[] sides = new ColumnSides[2];

    private final FaceFlux[] streamwise = new FaceFlux[2];
    private final FaceFlux wallNormal;
    private final ColumnMatrix matrix;

    /** The fluxes through each cell's outer face, and then its net inflows, at the positions of a {@link FaceFlux}. */
    private final double[][] inflow;

    private final double[] mass;

    /** Receives the derivatives of the sources while the matrix is kept. */
    private final SourceTerms unused;

    ResidualAssembler(PrimitiveState flow, LinearSystem system) {
        this.flow = flow;
        this.system = system;
        mesh = flow.mesh;
        gas = flow.problem.gas();
        int length = mesh.rows + 2;
        kinetics = gas.kinetics(length);
        Arrays.setAll(sides, k -> new ColumnSides(gas.scalarCount(), length));
        Arrays.setAll(streamwise, k -> new FaceFlux(gas, flow.problem.viscous(), length));
        wallNormal = new FaceFlux(gas, flow.problem.viscous(), length);
        matrix = new ColumnMatrix(flow, system);
        inflow = new double[wallNormal.flux.length][length];
        mass = new double[length];
        unused = SourceTerms.zeros(gas.scalarCount(), length);
    }

    /**
     * Assembles the residuals of some columns, and records their wall loads.
     *
     * @param volumeOverStep each cell's V / Δt for a new matrix, or null to keep the last matrix
     */
    void assemble(ColumnRange range, double @Nullable [][] volumeOverStep, WallFluxes loads) {
        boolean linearise = volumeOverStep != null;
        prepareStreamwise(range.first() - 1);
        computeUpstreamFaces(range.first(), linearise);
        for (int i = range.first(); i <= range.last(); i++) {
            ColumnSides own = sides[i % 2];
            FaceLine faces = mesh.wallNormalFaces(i);
            own.prepareWallNormal(flow.column(i - 1), flow.column(i), flow.column(i + 1), faces);
            wallNormal.compute(faces, own.inner(), own.outer(), linearise);
            loads.record(i, faces, wallNormal);
            computeUpstreamFaces(i + 1, linearise);

            FaceFlux upstream = streamwise[i % 2];
            FaceFlux downstream = streamwise[(i + 1) % 2];
            sumInflows(upstream, downstream);
            addAxisymmetricSource(i, own.viscosity());
            addGasSources(i, linearise);
            if (volumeOverStep != null) {
                matrix.factorise(i, upstream, downstream, wallNormal, volumeOverStep[i]);
            }
        }
    }

    private void prepareStreamwise(int column) {
        // A ghost column has no slope.
        int reach = column == 0 || column > mesh.columns ? 0 : 1;
        sides[column % 2].prepareStreamwise(
                flow.column(column - reach), flow.column(column), flow.column(column + reach));
    }

    private void computeUpstreamFaces(int column, boolean linearise) {
        prepareStreamwise(column);
        FaceSide left = sides[(column - 1) % 2].downstream();
        FaceSide right = sides[column % 2].upstream();
        streamwise[column % 2].compute(mesh.streamwiseFaces(column), left, right, linearise);
    }

    private void sumInflows(FaceFlux upstream, FaceFlux downstream) {
        ColumnMath.copyFromAbove(wallNormal.flux, inflow);
        for (int k = 0; k < inflow.length; k++) {
            double[] net = inflow[k];
            double[] fromBelow = wallNormal.flux[k];
            double[] entering = upstream.flux[k];
            double[] leaving = downstream.flux[k];
            for (int j = 0; j < net.length; j++) {
                net[j] = (fromBelow[j] - net[j]) + (entering[j] - leaving[j]);
            }
        }
    }

    /** Adds (p − τ_θθ) A to the radial momentum. A is the planar area, and τ_θθ = 2 μ (v / r − ∇·u / 3). */
    private void addAxisymmetricSource(int column, double[] viscosity) {
        GasColumn cells = flow.column(column);
        double[] area = mesh.planarArea[column];
        double[] volume = mesh.volume[column];
        double[] radial = inflow[FaceFlux.RADIAL];
        double[] compression = inflow[FaceFlux.VOLUME];
        double twice = flow.problem.viscous() ? 2 : 0;
        for (int j = 0; j < radial.length; j++) {
            double hoopStress = twice * viscosity[j] * (cells.v[j] * area[j] + compression[j] / 3) / volume[j];
            radial[j] += area[j] * (cells.pressure[j] - hoopStress);
        }
    }

    /** Adds the chemical and vibrational sources, which completes the column's residuals. */
    private void addGasSources(int column, boolean linearise) {
        GasColumn cells = flow.column(column);
        SourceTerms sources = system.scalars.sources(column);
        kinetics.evaluate(cells, linearise ? sources : unused.withRates(sources.rates()));
        System.arraycopy(cells.density, 0, mass, 0, mass.length);
        ColumnMath.multiply(mass, mesh.volume[column]);
        if (linearise) {
            sources.derivatives().forEach(derivative -> ColumnMath.multiply(derivative, mass));
        }
        double[] massInflow = inflow[FaceFlux.MASS];
        for (int k = 0; k < cells.scalars.length; k++) {
            double[] rate = sources.rates()[k];
            double[] scalar = cells.scalars[k];
            double[] scalarInflow = inflow[FaceFlux.SCALARS + k];
            ColumnMath.addProduct(inflow[FaceFlux.ENERGY], -gas.storedEnergy(k), mass, rate);
            for (int j = 0; j < rate.length; j++) {
                rate[j] = mass[j] * rate[j] + scalarInflow[j] - scalar[j] * massInflow[j];
            }
        }
        gas.constrainResiduals(sources.rates());
        for (int k = 0; k <= FaceFlux.ENERGY; k++) {
            System.arraycopy(inflow[k], 0, system.residual[column][k], 0, mass.length);
        }
    }
}
