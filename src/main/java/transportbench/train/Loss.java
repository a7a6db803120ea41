package transportbench.train;

import java.util.Optional;
import transportbench.model.Signature;
import transportbench.tensor.Graph;
import transportbench.tensor.Program;
import transportbench.tensor.Tensor;

/** The error that training minimises. */
public enum Loss {
    MSE,
    L1;

    /**
     * A program for {@code scale x sum(weight x error)}, where a cell's weight is {@code mask + boost x emphasis}.
     * It takes the prediction, the target, the mask, the emphasis, any planes of the physics, the boost, the scale, and
     * the share of the physics that counts.
     */
    Program program(Signature signature, Optional<PhysicsLoss> physics) {
        Graph graph = new Graph();
        int[] fields = {Graph.BATCH, signature.fields(), signature.rows(), signature.columns()};
        int[] plane = {Graph.BATCH, 1, signature.rows(), signature.columns()};
        Tensor prediction = graph.input("prediction", fields);
        Tensor target = graph.input("target", fields);
        Tensor mask = graph.input("mask", plane);
        Tensor emphasis = graph.input("emphasis", plane);
        Optional<Tensor> residual = physics.map(laws -> laws.sum(prediction, target));
        Tensor weight = mask.plus(emphasis.times(graph.input("boost")));
        Tensor scale = graph.input("scale");
        Tensor share = graph.input("share");
        Tensor error = this == MSE
                ? prediction.minusSquared(target)
                : prediction.minus(target).abs();
        Tensor data = error.sum(1).reshape(plane).times(weight).sum();
        return graph.returning(
                residual.map(sum -> data.plus(sum.times(share))).orElse(data).times(scale));
    }
}
