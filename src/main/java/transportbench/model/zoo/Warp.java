package transportbench.model.zoo;

import java.util.List;
import transportbench.base.Lists;
import transportbench.model.CaseEncoder;
import transportbench.model.FittedModel;
import transportbench.model.InputTensors;
import transportbench.model.TensorLayout;
import transportbench.model.warp.Raster;
import transportbench.model.warp.WarpFit;
import transportbench.tensor.graph.HostTensor;
import transportbench.tensor.graph.SymbolicTensor;

/**
 * Interpolates the flows after moving their shocks onto each other, so that a predicted shock moves and does not fade
 * in and out. {@link WarpFit} has the method. This model is not in the paper.
 */
public final class Warp implements FittedModel {
    public static final String NAME = "warp";

    /** The most cases that are used, which limits the memory and the time. */
    public static final int MAX_CASES = 200;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String title() {
        return "Warp (ours)";
    }

    @Override
    public SymbolicTensor fit(InputTensors inputs, CaseEncoder encoder, List<CaseEncoder.Encoded> all) {
        List<CaseEncoder.Encoded> training = used(all);
        CaseCoordinates coordinates = new CaseCoordinates(encoder, training);
        return fit(encoder.layout(), coordinates, training).predict(coordinates.of(inputs));
    }

    /**
     * Returns the indices of the candidates whose solutions would teach the model most, the most useful first.
     *
     * @param candidates the scaled parameters of each; the task must have no input fields
     */
    public static List<Integer> mostInformative(
            CaseEncoder encoder, List<CaseEncoder.Encoded> solved, List<HostTensor> candidates, int count) {
        List<CaseEncoder.Encoded> training = used(solved);
        CaseCoordinates coordinates = new CaseCoordinates(encoder, training);
        return fit(encoder.layout(), coordinates, training)
                .mostInformative(
                        candidates.stream()
                                .map(candidate -> coordinates.of(candidate.values()))
                                .toArray(double[][]::new),
                        count);
    }

    private static List<CaseEncoder.Encoded> used(List<CaseEncoder.Encoded> all) {
        return Lists.evenlySpaced(all, Math.min(MAX_CASES, all.size()));
    }

    private static WarpFit fit(TensorLayout layout, CaseCoordinates coordinates, List<CaseEncoder.Encoded> training) {
        double[] mean = MeanBaseline.fluidMean(training);
        List<Raster> cases = training.stream()
                .map(example ->
                        HostTensor.of(k -> example.isFluid(k) ? example.fields().values()[k] : mean[k], mean.length))
                .map(fields -> new Raster(layout.fields(), layout.rows(), layout.columns(), fields.values()))
                .toList();
        HostTensor solid = HostTensor.of(
                cell -> training.stream().allMatch(example -> example.isFluid(cell)) ? 0 : 1, layout.cells());
        return WarpFit.of(
                cases,
                new Raster(1, layout.rows(), layout.columns(), solid.values()),
                training.stream().map(coordinates::of).toArray(double[][]::new),
                Pod.noiseEnergy(training));
    }
}
