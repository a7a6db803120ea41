package transportbench.sweep;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import transportbench.base.EnumNames;
import transportbench.base.Numbers;
import transportbench.base.UserException;
import transportbench.dataset.Dataset;
import transportbench.io.AtomicFiles;
import transportbench.io.OutputPaths;
import transportbench.job.ModuleCheckWorker;
import transportbench.job.batch.BatchDevice;
import transportbench.model.FittedModel;
import transportbench.model.UserModule;
import transportbench.model.zoo.Models;
import transportbench.run.ModuleContract;
import transportbench.run.ModuleFile;
import transportbench.run.TrainingPlan;
import transportbench.run.config.DeviceChoice;
import transportbench.run.config.DeviceConfig;
import transportbench.run.config.ResolvedDevice;
import transportbench.run.config.SplitResolver;
import transportbench.run.config.TrainingOption;
import transportbench.run.config.TrainingOptions;
import transportbench.train.ModuleReport;
import transportbench.workspace.FolderLink;
import transportbench.workspace.SweepFolder;

/**
 * Turns a request into a sweep. It writes nothing.
 *
 * @param consent whether the user agrees to run the modules that the request names
 * @param auto resolves the device {@code auto}. Only a new sweep calls it, so a sweep keeps its device wherever it is
 *     resumed
 * @param warnings receives the warnings about a new sweep's modules and settings
 */
public record SweepPlanner(boolean consent, Supplier<ResolvedDevice> auto, Consumer<String> warnings) {
    private static final int MAX_NAME_LENGTH = 40;

    /** Returns the sweep in a folder, with which the request must agree, or else plans a new one on the dataset. */
    public Sweep plan(Path path, Optional<Path> dataset, SweepRequest request) {
        if (SweepFolder.isSweep(path) || dataset.isEmpty()) {
            Sweep sweep = Sweep.open(path);
            requireSame(sweep, dataset, request);
            sweep.requireTrusted(consent);
            return sweep;
        }
        OutputPaths.requireVacant(path);
        Dataset data = Dataset.open(dataset.get());
        data.requireComplete();
        SweepFolder folder = new SweepFolder(AtomicFiles.canonical(path));
        Sweep draft = new Sweep(folder, draft(folder, data, request), List.of());
        Map<SweepModule, Path> modules = checkModules(draft, data);
        Sweep checked = new Sweep(folder, draft.spec().with("", List.copyOf(modules.keySet())), List.of());
        checkSettings(checked, data);
        return new Sweep(
                folder,
                checked.spec().with(data.fingerprint(), checked.spec().modules()),
                modules.entrySet().stream()
                        .map(module -> new UserModule(
                                module.getValue(), module.getKey().description()))
                        .toList());
    }

    /** Plans all but the fingerprint and the modules, which are slow to find. */
    private SweepSpec draft(SweepFolder folder, Dataset data, SweepRequest request) {
        List<Map<String, String>> settings = request.settings();
        checkModels(request);
        List<Integer> slice = SplitResolver.validationSlice(data, SweepSpec.toTrainingOptions(request.storedOptions()));
        long threads = request.number(TrainingOption.THREADS.key());
        Numbers.requireWithin(TrainingOption.THREADS.key(), (double) threads, 1, DeviceConfig.MAX_THREADS);
        ResolvedDevice target =
                request.device() == DeviceChoice.AUTO ? auto.get() : ResolvedDevice.unchecked(request.device());
        String name = StringUtils.left(AtomicFiles.fileName(folder.path()), MAX_NAME_LENGTH)
                .replaceAll("[^\\p{L}\\p{N}._-]+", "-");
        return new SweepSpec(
                SweepSpec.FORMAT_VERSION,
                StringUtils.defaultIfEmpty(StringUtils.strip(name, "._-"), "sweep"),
                FolderLink.to(data.folder(), folder.manifest()),
                "",
                request.storedOptions(),
                request.axes().stream().map(SweepAxis::toString).toList(),
                settings,
                request.seeds(),
                slice,
                new BatchDevice(target.device(), target.reason(), (int) threads),
                List.of());
    }

    private static void checkModels(SweepRequest request) {
        List<String> files =
                request.models().stream().filter(ModuleFile::isFile).toList();
        for (String model : request.models()) {
            if (!files.contains(model) && Models.named(model) instanceof FittedModel) {
                throw new UserException(model + " is fitted in one go, and has no settings to choose; name a network.");
            }
        }
        if (files.stream().map(ModuleFile::nameOf).distinct().count() < files.size()) {
            throw new UserException("Two of the files %s give their models the same name; rename one."
                    .formatted(String.join(", ", files)));
        }
        if (!files.isEmpty()
                && request.axes().stream().anyMatch(axis -> axis.key().equals(TrainingOption.BUDGET.key()))) {
            throw new UserException(
                    "%s keeps the size that it was saved with, so its budget cannot vary. Save a file for each size, and vary the model."
                            .formatted(files.get(0)));
        }
    }

    /** Checks each file once for each kind of input that a trial or a final run could give it. */
    private Map<SweepModule, Path> checkModules(Sweep sweep, Dataset data) {
        Map<List<Object>, ModuleReport> reports = new HashMap<>();
        Map<List<Object>, Map.Entry<SweepModule, Path>> modules = new LinkedHashMap<>();
        for (Trial trial : sweep.spec().trials()) {
            String pattern = sweep.spec().model(trial.setting());
            if (ModuleFile.isFile(pattern)) {
                ModuleFile file =
                        ModuleFile.of(pattern, data.task().name(), trial.seed()).requireTrusted(consent);
                TrainingOptions options = sweep.spec().trainingOptions(trial.setting(), trial.seed());
                forSetting(sweep, trial, () -> {
                    int cases = sweep.trialSplit(data, trial).train().size();
                    for (ModuleContract contract : List.of(
                            ModuleContract.of(data.task(), data.grid(), cases, options),
                            ModuleContract.of(data, options))) {
                        ModuleReport report = reports.computeIfAbsent(
                                List.of(file, contract.layout(), contract.precision(), contract.singleCases()),
                                key -> ModuleCheckWorker.check(file, contract));
                        modules.putIfAbsent(
                                List.of(file.name(), trial.seed()),
                                Map.entry(
                                        new SweepModule(trial.seed(), report.description(), report.secondsPerCase()),
                                        file.path()));
                    }
                });
            }
        }
        reports.values().stream()
                .flatMap(report -> report.warnings().stream())
                .distinct()
                .forEach(warnings);
        Map<SweepModule, Path> files = new LinkedHashMap<>();
        modules.values().forEach(module -> files.put(module.getKey(), module.getValue()));
        if (Set.copyOf(files.values()).size() < files.size()) {
            warnings.accept(
                    "Every seed of a module starts from the same weights. Put {seed} in its path, and save a file for each.");
        }
        return files;
    }

    /** Plans every setting, so that a wrong one is refused before anything is trained. */
    private void checkSettings(Sweep sweep, Dataset data) {
        Set<String> found = new LinkedHashSet<>();
        Map<List<Object>, Integer> plans = new HashMap<>();
        for (Trial trial :
                sweep.spec().trials().subList(0, sweep.spec().settings().size())) {
            forSetting(sweep, trial, () -> {
                TrainingPlan plan = sweep.planTrial(
                        data, trial, new ResolvedDevice(sweep.spec().compute().device(), Optional.empty(), null));
                found.addAll(plan.warnings());
                Integer same = plans.putIfAbsent(
                        List.of(plan.model().name(), plan.split(), plan.config(), plan.deviceConfig()),
                        trial.setting());
                if (same != null) {
                    found.add("%s trains the same run as %s."
                            .formatted(
                                    sweep.spec().describe(trial.setting()),
                                    sweep.spec().describe(same)));
                }
            });
        }
        found.forEach(warnings);
    }

    private static void forSetting(Sweep sweep, Trial trial, Runnable check) {
        try {
            check.run();
        } catch (UserException e) {
            throw new UserException("With " + sweep.spec().describe(trial.setting()) + ": " + e.getMessage(), e);
        }
    }

    private static void requireSame(Sweep sweep, Optional<Path> dataset, SweepRequest request) {
        SweepSpec spec = sweep.spec();
        Map<String, String> stored = new HashMap<>(spec.options());
        Map<String, String> asked = new TreeMap<>(request.options());
        stored.put(TrainingOption.DEVICE.key(), EnumNames.of(spec.compute().device()));
        asked.remove(TrainingOption.DEVICE.key(), EnumNames.of(DeviceChoice.AUTO));
        if (!request.axes().isEmpty()) {
            stored.put("vary", String.join(" ", spec.vary()));
            asked.put("vary", request.axes().stream().map(SweepAxis::toString).collect(Collectors.joining(" ")));
        }
        dataset.ifPresent(folder -> {
            stored.put("the dataset", sweep.dataset().folder().toString());
            asked.put("the dataset", AtomicFiles.canonical(folder).toString());
        });
        List<String> changes = asked.entrySet().stream()
                .filter(option -> !option.getValue().equals(stored.get(option.getKey())))
                .map(option -> "%s is %s there, not %s"
                        .formatted(
                                option.getKey(), stored.getOrDefault(option.getKey(), "not given"), option.getValue()))
                .toList();
        if (!changes.isEmpty()) {
            throw new UserException(
                    "%s holds another sweep: %s. Leave that out to go on with it, or choose another folder."
                            .formatted(sweep.path(), String.join("; ", changes)));
        }
        request.models().stream().filter(ModuleFile::isFile).forEach(pattern -> requireUnchanged(sweep, pattern));
    }

    /** Throws if a named file is not the one that the sweep has copied. A file that is gone does no harm. */
    private static void requireUnchanged(Sweep sweep, String pattern) {
        for (SweepModule module : sweep.spec().modules()) {
            ModuleFile file = ModuleFile.of(pattern, sweep.dataset().task().name(), module.seed());
            if (file.name().equals(module.description().name())
                    && Files.isRegularFile(file.path())
                    && !AtomicFiles.sha256(file.path())
                            .equals(module.description().sha256())) {
                throw new UserException(
                        "%s has changed since the sweep in %s copied it. Give only --out to go on with the copy, or choose another folder."
                                .formatted(file.path(), sweep.path()));
            }
        }
    }
}
