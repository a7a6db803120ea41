package transportbench.io.intake;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.field.Conditions;
import transportbench.field.Quantity;
import transportbench.io.Dataset;
import transportbench.io.Origin;
import transportbench.task.CaseTables;
import transportbench.task.Schema;

/** The dataset that some files and a recipe make, with everything checked but the fields' values. Making one writes nothing. */
public record ImportPlan(Dataset.Manifest manifest) {
    /** Opens each file in turn, for its number of cases and their parameters. */
    public static ImportPlan of(List<Path> files, Recipe recipe) {
        recipe.check();
        String field = recipe.all(Role.FIELD).get(0).array();
        List<Path> lenders = files.stream()
                .filter(file -> files.size() > 1 && SourceFiles.mayLend(file) && lacks(file, field))
                .toList();
        List<Path> holders = files.size() == lenders.size()
                ? files
                : files.stream().filter(file -> !lenders.contains(file)).toList();
        List<Origin.File> sources = new ArrayList<>();
        List<Conditions> cases = new ArrayList<>();
        try (Source first = Source.open(holders.get(0), lenders, recipe)) {
            add(first, sources, cases);
            for (Path file : holders.subList(1, holders.size())) {
                try (Source source = Source.open(file, lenders, recipe)) {
                    requireAlike(source, first);
                    add(source, sources, cases);
                }
            }
            lenders.forEach(file -> sources.add(Origin.File.of(file, 0)));
            for (Entry entry : recipe.all(Role.PARAMETER)) {
                if (entry.values().size() > 1 && entry.values().size() != cases.size()) {
                    throw new UserException("The %s has %d values, and there are %s; give one for each, or one for all."
                            .formatted(entry.title(), entry.values().size(), Numbers.counted(cases.size(), "case")));
                }
            }
            boolean[] other;
            try (Source last =
                    holders.size() == 1 ? null : Source.open(holders.get(holders.size() - 1), lenders, recipe)) {
                other = last == null ? first.fluid(first.cases() - 1) : last.fluid(last.cases() - 1);
            }
            return new ImportPlan(
                    new Outliner(first, recipe, cases, !Arrays.equals(first.fluid(0), other)).manifest(sources));
        }
    }

    /** As if the source were the only file, for a look at its cases. */
    public static ImportPlan preview(Source source, Recipe recipe) {
        List<Origin.File> sources = new ArrayList<>();
        List<Conditions> cases = new ArrayList<>();
        add(source, sources, cases);
        return new ImportPlan(new Outliner(source, recipe, cases, false).manifest(sources));
    }

    private static boolean lacks(Path file, String array) {
        try (Stock stock = Stock.open(file, List.of(), null)) {
            return stock.find(array).isEmpty();
        }
    }

    private static void add(Source source, List<Origin.File> sources, List<Conditions> cases) {
        int first = cases.size();
        CaseTables.requireFew((long) first + source.cases());
        IntStream.range(0, source.cases()).forEach(index -> cases.add(source.conditions(index, first)));
        sources.add(Origin.File.of(source.stock().file(), source.cases()));
    }

    private static void requireAlike(Source source, Source first) {
        if (source.rows() != first.rows() || source.columns() != first.columns()) {
            throw new UserException(
                    "%s has the shape (%d, %d), and (%d, %d) was expected from %s; a dataset's cases share one grid."
                            .formatted(
                                    source.stock().file(),
                                    source.rows(),
                                    source.columns(),
                                    first.rows(),
                                    first.columns(),
                                    first.stock().file()));
        }
    }

    /** What was assumed. */
    public List<String> notes() {
        return ((Origin.Imported) manifest.origin()).notes();
    }

    /** For example {@code 5 cases of cylinder on 8 x 12 cells: rho u v T, over kn ma}. */
    @Override
    public String toString() {
        return "%s of %s on %d x %d cells: %s, over %s"
                .formatted(
                        Numbers.counted(manifest.cases().size(), "case"),
                        manifest.task().equals(Schema.CUSTOM) ? "a task of your own" : manifest.task(),
                        manifest.grid().rows(),
                        manifest.grid().columns(),
                        manifest.fields().stream().map(Quantity::name).collect(Collectors.joining(" ")),
                        String.join(" ", manifest.cases().get(0).values().keySet()));
    }

    /** Creates the dataset's folder, ready for a worker. */
    public Dataset create(Path folder) {
        return Dataset.create(folder, manifest, empty -> {});
    }
}
