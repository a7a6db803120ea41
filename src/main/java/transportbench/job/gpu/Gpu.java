package transportbench.job.gpu;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import transportbench.base.Monitor;
import transportbench.base.UserException;
import transportbench.io.Disk;
import transportbench.io.Json;
import transportbench.tensor.Device;
import transportbench.tensor.Hardware;
import transportbench.tensor.Libtorch;

/**
 * A workspace's set-up for training on a card. It changes only once a libtorch has passed its test.
 *
 * @param trial throws the reason why a libtorch does not train on a device
 */
public record Gpu(Path root, Supplier<Optional<Hardware.Card>> card, Trial trial) {
    private static final int FORMAT_VERSION = 1;
    private static final String DOWNLOADED = "libtorch-";

    /** The oldest driver that runs CUDA 12. */
    private static final int LEAST_DRIVER = 525;

    /** Tries a libtorch. */
    @FunctionalInterface
    public interface Trial {
        void pass(Libtorch libtorch, Device device, Monitor monitor);
    }

    /** {@code gpu.json}. The proof names the libtorch, card and driver that passed together. Either may be empty. */
    record Kept(int formatVersion, String libtorch, String proof) {}

    public Gpu(Path root) {
        this(root, Hardware::card, TrialWorker::pass);
    }

    /** Where the CUDA libtorch is: as the environment says, or else as was chosen here. */
    public Optional<Path> place() {
        return Libtorch.named()
                .or(() -> Optional.of(kept().libtorch())
                        .filter(path -> !path.isEmpty())
                        .map(Path::of));
    }

    /** Whether it has passed its test, with this card and driver. */
    public boolean ready() {
        try {
            return place().map(Libtorch::at)
                    .filter(libtorch -> kept().proof().equals(proof(libtorch)))
                    .isPresent();
        } catch (UserException e) {
            return false;
        }
    }

    /** What the machine lacks, whatever the libtorch. */
    public Optional<String> lack() {
        return card.get()
                .map(found -> NumberUtils.toInt(StringUtils.substringBefore(found.driver(), '.')) < LEAST_DRIVER
                        ? Optional.of("the driver is %s, and CUDA 12 needs %d or later"
                                .formatted(found.driver(), LEAST_DRIVER))
                        : Optional.<String>empty())
                .orElse(Optional.of("nvidia-smi finds no NVIDIA card or driver"));
    }

    /** Tests the set-up afresh, and says what is missing. A faulty libtorch is an error. */
    public Optional<String> check(Monitor monitor) {
        Optional<Path> place = place();
        if (place.isEmpty()) {
            return lack().or(() -> Optional.of("no libtorch " + Libtorch.WANTED + " has been chosen or downloaded"));
        }
        String proof = "";
        try {
            proof = test(Libtorch.at(place.get()), monitor);
        } finally {
            if (!monitor.stopRequested() && !proof.equals(kept().proof())) {
                note(proof);
            }
        }
        return lack();
    }

    /** Refuses CUDA unless it passes. */
    public void require(Device device) {
        if (device == Device.CUDA && !ready()) {
            Optional<String> problem;
            try {
                problem = check(Monitor.NONE);
            } catch (UserException e) {
                problem = Optional.of(UserException.describe(e));
            }
            problem.ifPresent(why -> {
                throw device.unavailable(why);
            });
        }
    }

    /** Takes up the libtorch at a place. */
    public void use(Path place, Monitor monitor) {
        requireUnnamed();
        Libtorch libtorch = Libtorch.at(place);
        keep(libtorch.folder().toString(), test(libtorch, monitor));
        removeUnusedDownloads();
    }

    /** Downloads a libtorch into the workspace, and takes it up. */
    public void install(Download download, Monitor monitor) {
        requireUnnamed();
        Path folder = root.resolve(DOWNLOADED + System.currentTimeMillis());
        try {
            Disk.createFolder(folder, temporary -> download.into(temporary, monitor));
            use(folder, monitor);
        } catch (RuntimeException e) {
            Disk.delete(folder);
            throw e;
        }
    }

    /** Goes back to the CPU alone. A downloaded libtorch is deleted, and any other left as it is. */
    public void forget() {
        requireUnnamed();
        Disk.delete(file());
        removeUnusedDownloads();
    }

    /** The right builds among the user's Python environments. */
    public static List<Libtorch> candidates() {
        Path home = Path.of(System.getProperty("user.home"));
        Stream<Path> active = Stream.of("VIRTUAL_ENV", "CONDA_PREFIX")
                .map(System::getenv)
                .filter(Objects::nonNull)
                .map(Path::of);
        Stream<Path> usual = Stream.of(".local", ".venv", "venv", "libtorch").map(home::resolve);
        Stream<Path> managed = Stream.of(".conda", "miniconda3", "anaconda3", "miniforge3", "micromamba")
                .map(home::resolve)
                .flatMap(conda -> Stream.concat(
                        Stream.of(conda),
                        Stream.ofNullable(conda.resolve("envs").toFile().listFiles())
                                .flatMap(Stream::of)
                                .map(File::toPath)));
        return Stream.of(active, usual, managed)
                .flatMap(Function.identity())
                .<Libtorch>mapMulti((place, found) -> {
                    try {
                        found.accept(Libtorch.at(place));
                    } catch (UserException unsuitable) {
                        // Most have no PyTorch, or another.
                    }
                })
                .distinct()
                .toList();
    }

    /** Returns the proof. Without a card there is none, but the CPU still shows whether the library is sound. */
    private String test(Libtorch libtorch, Monitor monitor) {
        boolean usable = lack().isEmpty();
        trial.pass(libtorch, usable ? Device.CUDA : Device.CPU, monitor);
        return usable ? proof(libtorch) : "";
    }

    private String proof(Libtorch libtorch) {
        return libtorch.folder()
                + card.get()
                        .map(found -> " on " + found.name() + ", driver " + found.driver())
                        .orElse("");
    }

    private static void requireUnnamed() {
        Libtorch.named().ifPresent(place -> {
            throw new UserException(
                    "PYTORCH_LIBRARY_PATH names " + place + ", which overrules this set-up; unset it, and try again.");
        });
    }

    /** Also what a killed download has left. */
    private void removeUnusedDownloads() {
        Disk.list(root).stream()
                .filter(entry -> String.valueOf(entry.getFileName()).matches("\\.?" + DOWNLOADED + "\\d{13}(\\..*)?"))
                .filter(entry -> place().filter(used -> Disk.real(used).startsWith(Disk.real(entry)))
                        .isEmpty())
                .forEach(Disk::delete);
    }

    private Kept kept() {
        return Files.exists(file())
                ? Json.readVersioned(file(), Kept.class, FORMAT_VERSION)
                : new Kept(FORMAT_VERSION, "", "");
    }

    private void note(String proof) {
        try {
            keep(kept().libtorch(), proof);
        } catch (UserException e) {
            // Where the workspace cannot be written, the test is just run each time.
        }
    }

    private void keep(String libtorch, String proof) {
        Disk.createParents(file());
        Json.write(file(), new Kept(FORMAT_VERSION, libtorch, proof));
    }

    private Path file() {
        return root.resolve("gpu.json");
    }
}
