package transportbench.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.FlowCase;
import transportbench.tensor.Array;
import transportbench.tensor.Network;
import transportbench.tensor.Program;
import transportbench.tensor.Torch;
import transportbench.tensor.Weights;

/** A model that was trained here. */
public final class Learned implements Surrogate {
    private final Encoder encoder;
    private final Tiling tiling;
    private final Array coordinates;
    private final Network network;
    private final Optional<Basis> basis;

    /** Throws {@link IllegalArgumentException} if the program and the weights do not run together. */
    public Learned(Encoder encoder, Tiling tiling, Program program, Weights weights, Optional<Basis> basis) {
        this.basis = basis;
        this.encoder = encoder;
        this.tiling = tiling;
        this.coordinates = encoder.coordinates();
        // One thread is plenty for one case, leaves the cores to the window and the workers, and makes times
        // comparable.
        Torch.useThreads(1);
        this.network = new Network(program, weights);
        try {
            Signature signature = encoder.signature();
            run(
                    Array.of(k -> 0, 1, signature.conditions()),
                    Array.of(k -> 1, 1, signature.geometry(), signature.rows(), signature.columns()),
                    tiling.tiles().stream().limit(1));
        } catch (IllegalArgumentException e) {
            network.close();
            throw e;
        }
    }

    /** For a network that learned from patches, and is built again for larger ones. */
    public static Learned withLargerPatches(
            Architecture architecture, Sizes sizes, Encoder encoder, List<Array> parameters, Optional<Basis> basis) {
        Signature grid = encoder.signature();
        Sizes larger = Tiling.of(sizes, grid.rows(), grid.columns()).enlarge(sizes);
        Design design = architecture.design(grid, larger);
        return new Learned(
                encoder,
                Tiling.of(larger, grid.rows(), grid.columns()),
                design.program(),
                new Weights(parameters, design.graph().constants()),
                basis);
    }

    @Override
    public FlowCase predict(Conditions conditions, Domain domain) {
        return predict(conditions, domain, tiling.tiles().stream());
    }

    @Override
    public FlowCase predictInParallel(Conditions conditions, Domain domain) {
        return predict(conditions, domain, tiling.tiles().parallelStream());
    }

    private FlowCase predict(Conditions conditions, Domain domain, Stream<Tiling.Tile> tiles) {
        Array result = run(encoder.conditions(conditions, domain), encoder.geometry(domain), tiles);
        FlowCase moments = encoder.decode(conditions, domain, result);
        return basis.map(form -> form.expand(moments, encoder.coefficients(result)))
                .orElse(moments);
    }

    @Override
    public Optional<Basis> basis() {
        return basis;
    }

    @Override
    public void close() {
        network.close();
    }

    private Array run(Array conditions, Array geometry, Stream<Tiling.Tile> tiles) {
        return tiling.apply(
                tiles,
                List.of(geometry, coordinates),
                encoder.signature().fields(),
                patches -> network.run(List.of(conditions, patches.get(0), patches.get(1))));
    }
}
