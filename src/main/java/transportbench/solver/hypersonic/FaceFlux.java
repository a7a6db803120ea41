package transportbench.solver.hypersonic;

/** What passes one face, per unit area, with its derivatives by the conserved values on either side. */
final class FaceFlux {
    final double[] bulk = new double[Balance.BULK];
    final double[] byLeft = new double[BlockLines.BLOCK];
    final double[] byRight = new double[BlockLines.BLOCK];
    /** The carried values' diffusion. */
    final double[] diffusing;
    /** How each of those grows with the difference across the face. */
    final double[] conductance;

    FaceFlux(Gas gas) {
        diffusing = new double[gas.carried()];
        conductance = new double[gas.carried()];
    }
}
