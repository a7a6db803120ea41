package transportbench.run;

import transportbench.base.UserException;
import transportbench.model.inference.NetworkExporter;

/** Writes a run's model as one file that includes the normalisation. */
public final class RunExporter {
    private RunExporter() {}

    public static byte[] torchScript(Run run) {
        return exporter(run).toTorchScript();
    }

    public static byte[] onnx(Run run) {
        if (run.kind() instanceof RunKind.TrainedModule) {
            throw new UserException(run.folder()
                    + " trains your own module, which cannot be exported as ONNX; export it as .pt instead.");
        }
        return exporter(run).toOnnx();
    }

    private static NetworkExporter exporter(Run run) {
        if (!run.kind().trainedHere()) {
            throw new UserException(run.folder()
                    + " was not trained here, so there is no network of ours to export; use its own file.");
        }
        // Load the model first, so that a damaged program gives a clear error.
        run.loadStored().close();
        return new NetworkExporter(
                run.task(), run.manifest().encoder(), run.manifest().tiling(), run.program(), run.weights());
    }
}
