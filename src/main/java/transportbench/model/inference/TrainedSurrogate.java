package transportbench.model.inference;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import transportbench.field.Conditions;
import transportbench.field.Domain;
import transportbench.field.FlowCase;
import transportbench.model.Architecture;
import transportbench.model.BuiltNetwork;
import transportbench.model.CaseEncoder;
import transportbench.model.DistributionBasis;
import transportbench.model.LayerSizes;
import transportbench.model.TensorLayout;
import transportbench.model.Tiling;
import transportbench.model.warp.Alignment;
import transportbench.tensor.graph.HostTensor;
import transportbench.tensor.graph.Program;
import transportbench.tensor.graph.Weights;
import transportbench.tensor.runtime.InferenceSession;
import transportbench.tensor.runtime.Torch;

/** Predicts with a network or baseline that this program trained. */
public final class TrainedSurrogate implements Surrogate {
    private final CaseEncoder encoder;
    private final Tiling tiling;
    private final HostTensor coordinates;
    private final InferenceSession session;
    private final Optional<DistributionBasis> basis;

    /** The program's output channels, which the trial run in the constructor finds. */
    private volatile int outputChannels;

    /** Loads the model, or throws {@link IllegalArgumentException} if the program and the weights do not match. */
    public TrainedSurrogate(
            CaseEncoder encoder, Tiling tiling, Program program, Weights weights, Optional<DistributionBasis> basis) {
        this.basis = basis;
        this.encoder = encoder;
        this.tiling = tiling;
        this.coordinates = encoder.coordinates();
        // One thread is enough for one case, leaves the other cores to the interface and the workers, and makes timings
        // comparable.
        Torch.setNumThreads(1);
        this.session = new InferenceSession(program, weights);
        try {
            TensorLayout layout = encoder.layout();
            run(
                    HostTensor.of(k -> 0, 1, layout.conditions()),
                    HostTensor.of(k -> 1, 1, layout.geometry(), layout.rows(), layout.columns()),
                    tiling.tiles().stream().limit(1));
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    /** Rebuilds a network that was trained on patches, so that it predicts on larger ones with the same parameters. */
    public static TrainedSurrogate withLargerPatches(
            Architecture architecture,
            LayerSizes sizes,
            CaseEncoder encoder,
            List<HostTensor> parameters,
            Optional<DistributionBasis> basis) {
        TensorLayout layout = encoder.layout();
        LayerSizes larger = Tiling.of(sizes, layout.rows(), layout.columns()).withInferencePatches(sizes);
        BuiltNetwork network = architecture.build(layout, larger);
        return new TrainedSurrogate(
                encoder,
                Tiling.of(larger, layout.rows(), layout.columns()),
                network.program(),
                new Weights(parameters, network.builder().constants()),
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
        HostTensor result = run(encoder.conditions(conditions, domain), encoder.geometry(domain), tiles);
        FlowCase moments = encoder.decode(conditions, domain, result);
        return basis.map(modalBasis -> modalBasis.expand(moments, encoder.coefficients(result)))
                .orElse(moments);
    }

    @Override
    public Optional<Alignment> alignment(Conditions conditions, Domain domain) {
        return outputChannels == encoder.layout().fields() + Alignment.CHANNELS
                ? Optional.of(Alignment.of(session.run(
                        List.of(encoder.conditions(conditions, domain), encoder.geometry(domain), coordinates))))
                : Optional.empty();
    }

    @Override
    public Optional<DistributionBasis> basis() {
        return basis;
    }

    @Override
    public void close() {
        session.close();
    }

    private HostTensor run(HostTensor conditions, HostTensor geometry, Stream<Tiling.Tile> tiles) {
        return tiling.apply(
                tiles, List.of(geometry, coordinates), encoder.layout().fields(), patches -> {
                    HostTensor output = session.run(List.of(conditions, patches.get(0), patches.get(1)));
                    outputChannels = output.shape()[1];
                    return output;
                });
    }
}
