package transportbench.train;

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
     * It takes the prediction, the target, the mask, the emphasis, the boost and the scale.
     */
    Program program(Signature signature) {
        Graph graph = new Graph();
        int[] fields = {Graph.BATCH, signature.fields(), signature.rows(), signature.columns()};
        int[] plane = {Graph.BATCH, 1, signature.rows(), signature.columns()};
        Tensor prediction = graph.input("prediction", fields);
        Tensor target = graph.input("target", fields);
        Tensor weight =
                graph.input("mask", plane).plus(graph.input("emphasis", plane).times(graph.input("boost")));
        Tensor error = this == MSE
                ? prediction.minusSquared(target)
                : prediction.minus(target).abs();
        return graph.returning(error.sum(1).reshape(plane).times(weight).sum().times(graph.input("scale")));
    }
}
