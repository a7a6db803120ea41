package transportbench.model;

import java.util.function.Function;
import transportbench.tensor.Graph;
import transportbench.tensor.Program;
import transportbench.tensor.Tensor;

/** A built model: its program, and the graph that knows its parameters. */
public record Design(Graph graph, Program program) {
    public static Design of(Signature signature, Function<Inputs, Tensor> forward) {
        Graph graph = new Graph();
        return new Design(graph, graph.returning(forward.apply(signature.declare(graph))));
    }
}
