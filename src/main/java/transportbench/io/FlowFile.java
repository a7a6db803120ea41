package transportbench.io;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import transportbench.base.Names;
import transportbench.field.FlowCase;
import transportbench.io.format.Npz;
import transportbench.io.format.Vtk;

/** The formats in which a flow's fields go to other programs. Each is named as its extension. */
public enum FlowFile {
    CSV,
    VTK,
    NPZ,
    H5;

    public static FlowFile of(Path file) {
        return Names.byExtension(file, List.of(values()), Names::of);
    }

    public Disk.Filler filler(FlowCase flow) {
        return switch (this) {
            case CSV -> file -> Files.writeString(file, Csv.cells(flow));
            case VTK -> file -> Vtk.write(file, flow);
            case NPZ -> file -> Npz.write(file, flow);
            case H5 -> file -> CaseFile.write(file, flow);
        };
    }
}
