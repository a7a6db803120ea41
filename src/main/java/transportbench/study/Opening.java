package transportbench.study;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import transportbench.base.UserException;
import transportbench.io.Dataset;
import transportbench.io.Disk;
import transportbench.io.FolderKind;
import transportbench.io.format.Bundle;
import transportbench.io.format.Format;
import transportbench.io.format.Table;
import transportbench.io.intake.Draft;
import transportbench.io.intake.PredictionFiles;
import transportbench.io.intake.Recipe;
import transportbench.io.intake.SourceFiles;
import transportbench.io.intake.Stock;
import transportbench.study.demo.DemoFile;
import transportbench.train.Outside;

/** What some paths that a user opens or drops turn out to be. */
public sealed interface Opening {
    /** Datasets and runs of ours. */
    record Folders(List<Path> folders) implements Opening {}

    record Saved(Path file) implements Opening {}

    record Tour(Path file) implements Opening {}

    record Benchmark(Path folder) implements Opening {}

    /** A TorchScript file, or a folder of predictions. */
    record Model(Outside outside, Dataset dataset) implements Opening {}

    /** A table that is no grid. */
    record Points(Path file, String whyNoGrid) implements Opening {}

    /** Files to import, and perhaps a mapping that came with them. */
    record Data(List<Path> files, Optional<Recipe> mapping) implements Opening {}

    /** A model is taken to predict the dataset that is shown. */
    static Opening of(List<Path> paths, Optional<Dataset> shown) {
        if (paths.stream().allMatch(path -> Stream.of(FolderKind.values()).anyMatch(kind -> kind.matches(path)))) {
            return new Folders(paths);
        }
        Path first = paths.get(0);
        Path folder = first.endsWith(new StudyFolder(Path.of("")).manifest())
                ? first.toAbsolutePath().resolveSibling("")
                : first;
        if (StudyFolder.isOne(folder)) {
            return new Benchmark(Disk.real(folder));
        }
        if (DemoFile.isNamedSo(first) && !Files.isDirectory(first)) {
            return new Tour(first);
        }
        return ofFiles(paths, shown);
    }

    private static Opening ofFiles(List<Path> paths, Optional<Dataset> shown) {
        Path first = paths.get(0);
        List<Path> sources = paths.stream()
                .filter(path -> Files.isDirectory(path) || !SavedComparison.isNamedSo(path))
                .toList();
        if (sources.isEmpty()) {
            return Stream.of(FolderKind.values()).anyMatch(kind -> first.endsWith(kind.manifest(Path.of(""))))
                    ? new Folders(List.of(
                            Objects.requireNonNull(first.toAbsolutePath().getParent())))
                    : new Saved(first);
        }
        List<Path> files = SourceFiles.of(sources);
        Format format = Format.of(files.get(0));
        if (format == Format.TORCHSCRIPT
                || (paths.size() == 1
                        && shown.filter(dataset -> predicts(first, dataset)).isPresent())) {
            return model(format == Format.TORCHSCRIPT ? files.get(0) : first, shown);
        }
        if (format == Format.TABLE && paths.size() == 1 && !Files.isDirectory(first)) {
            Table.read(first);
            try {
                Bundle.open(first, null).close();
            } catch (UserException e) {
                return new Points(first, UserException.describe(e));
            }
        }
        return new Data(
                files,
                paths.stream()
                        .filter(path -> !sources.contains(path))
                        .findFirst()
                        .map(Recipe::read));
    }

    static Model model(Path source, Optional<Dataset> shown) {
        Dataset dataset = shown.orElseThrow(
                () -> new UserException("Choose the dataset that " + source + " predicts, and open it again."));
        return new Model(Outside.of(source, dataset), dataset);
    }

    /** Files that suit a dataset's cases, and have no coordinates of their own. */
    private static boolean predicts(Path folder, Dataset dataset) {
        try {
            Map<Integer, Path> files = Files.isDirectory(folder) ? PredictionFiles.in(folder, dataset) : Map.of();
            return files.entrySet().stream().limit(1).anyMatch(file -> {
                PredictionFiles.read(file.getValue(), dataset, file.getKey());
                try (Stock stock = Stock.first(List.of(file.getValue()), null)) {
                    return !Draft.of(stock, List.of()).certain();
                }
            });
        } catch (UserException e) {
            return false;
        }
    }
}
