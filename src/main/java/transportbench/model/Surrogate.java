package transportbench.model;

import java.util.List;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.FlowCase;
import transportbench.tensor.Array;
import transportbench.tensor.Network;
import transportbench.tensor.Program;
import transportbench.tensor.Weights;

/** A trained model: conditions in, physical fields out. It holds native memory until closed. */
public final class Surrogate implements AutoCloseable {
    private final Encoder encoder;
    private final Array coordinates;
    private final Network network;

    /** Throws {@link IllegalArgumentException} if the program and the weights do not run together. */
    public Surrogate(Encoder encoder, Program program, Weights weights) {
        this.encoder = encoder;
        this.coordinates = encoder.coordinates();
        this.network = new Network(program, weights);
        try {
            Array anyConditions = Array.of(k -> 0, 1, encoder.signature().conditions());
            network.run(List.of(anyConditions, encoder.mask(Domain.open(encoder.grid())), coordinates));
        } catch (IllegalArgumentException e) {
            network.close();
            throw e;
        }
    }

    public FlowCase predict(Conditions conditions, Domain domain) {
        Array result = network.run(List.of(encoder.conditions(conditions), encoder.mask(domain), coordinates));
        return encoder.decode(conditions, domain, result);
    }

    /** The prediction for a reference case, from its conditions and its domain alone. */
    public FlowCase predict(FlowCase reference) {
        return predict(reference.conditions(), reference.domain());
    }

    @Override
    public void close() {
        network.close();
    }
}
