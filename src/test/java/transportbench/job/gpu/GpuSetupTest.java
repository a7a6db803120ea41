package transportbench.job.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import transportbench.base.ProgressMonitor;
import transportbench.base.UserException;
import transportbench.importer.ImportFixtures;
import transportbench.io.AtomicFiles;
import transportbench.io.Json;
import transportbench.run.config.DeviceChoice;
import transportbench.run.config.ResolvedDevice;
import transportbench.tensor.device.Device;
import transportbench.tensor.device.GpuInventory;
import transportbench.tensor.device.Hardware;
import transportbench.tensor.runtime.CudaLibtorch;
import transportbench.tensor.runtime.Torch;

/** Tests the GPU set-up with a fake GPU, fake libraries and a local HTTP server. */
class GpuSetupTest {
    private static final Hardware.Gpu CARD = card("570.1", 8.0);

    @TempDir
    Path temp;

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<Device> testedDevices = new ArrayList<>();
    private Optional<Hardware.Gpu> card = Optional.of(CARD);
    private String selfTestFailure = "";
    private int inventoryQueries;
    private GpuSetup gpu;
    private HttpServer server;
    private byte[] served = archive("2.7.1+cu128");
    private int maxBytesSent = Integer.MAX_VALUE;

    @BeforeEach
    void start() throws IOException {
        gpu = new GpuSetup(
                temp.resolve("workspace"), Optional.empty(), this::inventory, (libtorch, tested, monitor) -> {
                    testedDevices.add(tested.isPresent() ? Device.CUDA : Device.CPU);
                    if (!selfTestFailure.isEmpty()) {
                        throw new UserException(selfTestFailure);
                    }
                });
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/libtorch.zip", this::serve);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private static Hardware.Gpu card(String driver, double capability) {
        return new Hardware.Gpu(
                "GPU-1a", "Made-up card", driver, capability, 1L << 33, true, Hardware.ComputeMode.SHARED);
    }

    private GpuInventory inventory() {
        inventoryQueries++;
        return card.map(found -> new GpuInventory(List.of(found), ""))
                .orElse(GpuInventory.none(GpuInventory.NO_GPU_NOTE));
    }

    private void serve(HttpExchange exchange) throws IOException {
        requests.add(exchange.getRequestMethod());
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.getResponseHeaders().add("Content-Length", Integer.toString(served.length));
            exchange.sendResponseHeaders(200, -1);
        } else {
            exchange.sendResponseHeaders(200, served.length);
            exchange.getResponseBody().write(served, 0, Math.min(maxBytesSent, served.length));
        }
        exchange.getResponseBody().close();
    }

    private LibtorchDownload download(String name) {
        return LibtorchDownload.at(
                "http://127.0.0.1:" + server.getAddress().getPort() + "/" + name, ProgressMonitor.NONE);
    }

    private static byte[] archive(String release) {
        byte[] noise = new byte[400_000];
        new Random(1).nextBytes(noise);
        return ImportFixtures.zip(Map.of(
                "libtorch/build-version",
                (release + "\n").getBytes(StandardCharsets.UTF_8),
                "libtorch/lib/" + System.mapLibraryName("torch"),
                new byte[1],
                "libtorch/lib/" + System.mapLibraryName("torch_cuda"),
                noise,
                "libtorch/include/torch.h",
                new byte[1],
                "libtorch/lib/../../../../outside.so",
                new byte[1]));
    }

    static Path pipInstall(Path environment, String release, String... libraries) {
        Path torch = environment.resolve("lib/python3.12/site-packages/torch");
        ImportFixtures.write(
                torch.resolve("version.py"),
                "from typing import Optional\n\n__version__ = '" + release + "'\ndebug = False\n");
        Stream.of(libraries)
                .forEach(name -> ImportFixtures.write(
                        torch.resolve("lib").resolve(System.mapLibraryName(name)),
                        "This is no library, whatever its name says. ".repeat(9)));
        return torch.resolve("lib");
    }

    private Map<Path, String> fileDigests() throws IOException {
        try (Stream<Path> all = Files.walk(temp)) {
            return all.collect(Collectors.toMap(
                    path -> path,
                    path -> Files.isDirectory(path) ? "" : DigestUtils.sha256Hex(AtomicFiles.read(path))));
        }
    }

    @Test
    void theRequiredLibtorchVersionIsThatOfTheBundledEngine() {
        assertThat(Torch.version()).isEqualTo(CudaLibtorch.VERSION);
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
    void theDownloadHasTheNameOfPyTorchsArchive() {
        assertThat(LibtorchDownload.standardAddress().orElseThrow())
                .endsWith("/libtorch/cu128/libtorch-cxx11-abi-shared-with-deps-2.7.1%2Bcu128.zip");
    }

    @Test
    void aGpuIsReadyOnlyWhileItsSelfTestResultIsValid() {
        assertThat(gpu.check(ProgressMonitor.NONE))
                .hasValueSatisfying(problem -> assertThat(problem).contains("no libtorch 2.7.1"));
        Path libraries = pipInstall(temp.resolve("my env"), "2.7.1+cu128", "torch", "torch_cuda");
        gpu.use(temp.resolve("my env"), ProgressMonitor.NONE);
        assertThat(gpu.libtorchPath()).contains(libraries);
        assertThat(testedDevices).containsExactly(Device.CUDA);
        assertThat(gpu.ready()).isTrue();

        card = Optional.of(card("580.2", 8));
        assertThat(gpu.ready()).as("with another driver").isFalse();
        gpu.choose(DeviceChoice.CUDA);
        assertThat(gpu.ready()).isTrue();

        selfTestFailure = "It has broken since.";
        assertThatThrownBy(() -> gpu.check(ProgressMonitor.NONE)).hasMessage(selfTestFailure);
        assertThat(gpu.ready()).isFalse();
        assertThatThrownBy(() -> gpu.choose(DeviceChoice.CUDA))
                .hasMessageContainingAll("CUDA is not available: It has broken since. Use");
        gpu.choose(DeviceChoice.CPU);
        gpu.reset();
        assertThat(gpu.libtorchPath()).isEmpty();
        assertThat(libraries).isNotEmptyDirectory();
    }

    @Test
    void withNoSetUpAutoQueriesNoGpuAndWritesNoFile() {
        assertThat(gpu.choose(DeviceChoice.AUTO)).isEqualTo(ResolvedDevice.cpu("no GPU is set up"));
        assertThat(inventoryQueries).isZero();
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void autoTestsEachDriverOnceWhetherItPassesOrFails() {
        gpu.use(pipInstall(temp, "2.7.1+cu128", "torch", "torch_cuda"), ProgressMonitor.NONE);
        assertThat(gpu.choose(DeviceChoice.AUTO))
                .isEqualTo(new ResolvedDevice(Device.CUDA, card, "the card has passed its self-test"));
        assertThat(testedDevices).hasSize(1);

        card = Optional.of(card("580.2", 8));
        selfTestFailure = "The loss is wrong.";
        ResolvedDevice first = gpu.choose(DeviceChoice.AUTO);
        assertThat(first.device()).isEqualTo(Device.CPU);
        assertThat(first.reason()).isEqualTo("The loss is wrong; 'doctor' repeats the self-test");
        assertThat(gpu.choose(DeviceChoice.AUTO)).isEqualTo(first);
        assertThat(testedDevices).hasSize(2);

        selfTestFailure = "";
        assertThat(gpu.check(ProgressMonitor.NONE)).isEmpty();
        assertThat(gpu.choose(DeviceChoice.AUTO).device()).isEqualTo(Device.CUDA);
        assertThat(testedDevices).hasSize(3);
    }

    @Test
    void aCheckOnANodeWithoutAGpuKeepsThePassOfAnotherNode() {
        gpu.use(pipInstall(temp, "2.7.1+cu128", "torch", "torch_cuda"), ProgressMonitor.NONE);
        card = Optional.empty();
        assertThat(gpu.check(ProgressMonitor.NONE)).contains(GpuInventory.NO_GPU_NOTE);
        card = Optional.of(CARD);
        assertThat(gpu.ready()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "damaged, gpu.json is damaged",
        "no path, gpu.json is damaged",
        "vanished, holds no libtorch",
        "no card, finds no NVIDIA card"
    })
    void aBrokenSetUpLeavesAutoAndTheCpuWorking(String scenario, String cause) {
        Path libraries = pipInstall(temp, "2.7.1+cu128", "torch", "torch_cuda");
        gpu.use(libraries, ProgressMonitor.NONE);
        Path file = gpu.root().resolve("gpu.json");
        switch (scenario) {
            case "damaged" -> ImportFixtures.write(file, "{");
            case "no path" -> Json.write(file, Map.of("format_version", 1, "libtorch", "a\0b", "proof", ""));
            case "vanished" -> AtomicFiles.delete(libraries);
            default -> card = Optional.empty();
        }
        ResolvedDevice target = gpu.choose(DeviceChoice.AUTO);
        assertThat(target.device()).isEqualTo(Device.CPU);
        assertThat(target.reason()).contains(cause);
        assertThat(gpu.choose(DeviceChoice.CPU)).isEqualTo(ResolvedDevice.cpu(null));
        assertThatThrownBy(() -> gpu.choose(DeviceChoice.CUDA)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "7.0, 570.1, false, true",
        "7.5, 525.60.13, true, false",
        "8.6, 525.60.11, false, false",
        "12.0, 1000.1, true, true",
        "3.5, 570.1, false, false"
    })
    void linuxAndWindowsHaveTheirOwnMinimumGpuAndDriver(
            double capability, String driver, boolean linux, boolean windows) {
        assertThat(CudaRequirements.LINUX.unmetBy(card(driver, capability)).isEmpty())
                .isEqualTo(linux);
        assertThat(CudaRequirements.WINDOWS.unmetBy(card(driver, capability)).isEmpty())
                .isEqualTo(windows);
    }

    @Test
    void anOldGpuIsRefusedForTheStandardBuildButMayPassWithAnother() {
        card = Optional.of(card("570.1", 3.7));
        assertThat(gpu.unmetRequirement())
                .hasValueSatisfying(problem -> assertThat(problem).contains("has compute capability 3.7"));
        gpu.use(pipInstall(temp.resolve("new"), "2.7.1+cu128", "torch", "torch_cuda"), ProgressMonitor.NONE);
        assertThat(gpu.choose(DeviceChoice.AUTO).reason()).contains("has compute capability 3.7");
        gpu.use(pipInstall(temp.resolve("old"), "2.7.1+cu118", "torch", "torch_cuda"), ProgressMonitor.NONE);
        assertThat(gpu.ready()).isTrue();
    }

    @Test
    void aWorkerGetsTheTestedGpuByUuidAndALibtorchWithItsOwnJni() {
        Path libraries = pipInstall(temp, "2.11.0+cu130", "torch", "torch_cuda", "djl_torch");
        GpuSetup named = new GpuSetup(gpu.root(), Optional.of(libraries), gpu.inventory(), gpu.selfTest());
        assertThat(named.choose(DeviceChoice.AUTO).device()).isEqualTo(Device.CUDA);
        Map<String, String> environment = new HashMap<>(Map.of("CUDA_VISIBLE_DEVICES", "1,0"));
        named.availability().select(environment);
        assertThat(environment)
                .containsEntry("CUDA_VISIBLE_DEVICES", CARD.id())
                .containsEntry("PYTORCH_LIBRARY_PATH", libraries.toString())
                .containsEntry("TORCH_ALLOW_TF32_CUBLAS_OVERRIDE", "1");
        environment.put("TORCH_ALLOW_TF32_CUBLAS_OVERRIDE", "0");
        named.availability().select(environment);
        assertThat(environment).containsEntry("TORCH_ALLOW_TF32_CUBLAS_OVERRIDE", "0");
    }

    @Test
    void anOldDriverIsReportedAndTheLibraryIsStillTestedOnTheCpu() {
        card = Optional.of(card("470.256.02", 8));
        gpu.use(pipInstall(temp, "2.7.1+cu128", "torch", "torch_cuda"), ProgressMonitor.NONE);
        assertThat(testedDevices).containsExactly(Device.CPU);
        assertThat(gpu.ready()).isFalse();
        assertThat(gpu.unmetRequirement())
                .contains("the driver is 470.256.02, and CUDA 12 needs " + CudaRequirements.STANDARD.driver()
                        + " or later");
    }

    @ParameterizedTest
    @CsvSource({
        "2.10.0+cu128, torch torch_cuda, is libtorch 2.10.0+cu128",
        "2.7.1+cpu, torch, without CUDA",
        "2.7.1+cu128, c10, holds no libtorch"
    })
    void anUnsuitableBuildIsRefusedWithoutASelfTest(String release, String libraries, String cause) {
        pipInstall(temp, release, libraries.split(" "));
        assertThatThrownBy(() -> gpu.use(temp, ProgressMonitor.NONE))
                .isInstanceOf(UserException.class)
                .hasMessageContaining(cause);
        assertThat(testedDevices).isEmpty();
        assertThat(gpu.libtorchPath()).isEmpty();
    }

    @Test
    void aDownloadStatesItsSizeFirstAndReplacesTheOneBefore() throws IOException {
        LibtorchDownload download = download("libtorch.zip");
        assertThat(download.describe()).startsWith("0.401 MB from 127.0.0.1");
        assertThat(requests).containsExactly("HEAD");
        gpu.install(download, ProgressMonitor.NONE);
        Path first = gpu.libtorchPath().orElseThrow();
        gpu.install(download, ProgressMonitor.NONE);
        assertThat(gpu.ready()).isTrue();
        assertThat(first).doesNotExist();
        assertThat(fileDigests().keySet())
                .filteredOn(Files::isRegularFile)
                .map(AtomicFiles::fileName)
                .containsExactlyInAnyOrder(
                        "gpu.json",
                        "build-version",
                        System.mapLibraryName("torch"),
                        System.mapLibraryName("torch_cuda"));
        gpu.reset();
        assertThat(gpu.root()).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({
        "cut off, Cannot download",
        "a changed byte, is damaged",
        "a web page, is damaged",
        "another version, is libtorch 2.6.0",
        "failing, No good",
        "cancelled, Cancelled",
        "absent, answers 404"
    })
    void aFailedDownloadLeavesTheWorkspaceUnchanged(String scenario, String cause) throws IOException {
        gpu.install(download("libtorch.zip"), ProgressMonitor.NONE);
        Map<Path, String> before = fileDigests();
        switch (scenario) {
            case "cut off" -> maxBytesSent = served.length / 2;
            case "a changed byte" -> served[served.length / 2] ^= 1;
            case "a web page" -> served = "<html>Please sign in</html>".getBytes(StandardCharsets.UTF_8);
            case "another version" -> served = archive("2.6.0+cu126");
            default -> selfTestFailure = "No good.";
        }

        ProgressMonitor monitor = ProgressMonitor.of(
                (done, total, detail) -> {},
                () -> scenario.equals("cancelled") && Collections.frequency(requests, "GET") == 2);
        assertThatThrownBy(
                        () -> gpu.install(download(scenario.equals("absent") ? "other.zip" : "libtorch.zip"), monitor))
                .isInstanceOf(UserException.class)
                .hasMessageContaining(cause);
        assertThat(fileDigests()).isEqualTo(before);
        assertThat(gpu.ready()).isTrue();
    }

    @Test
    void aLoginNodeWithoutADriverAdoptsALibtorchAndLeavesItsTestToTheNodeWithTheCard() {
        Path libraries = pipInstall(temp, "2.7.1+cu128", "torch", "torch_cuda");
        card = Optional.empty();
        selfTestFailure = "libtorch does not load (libtorch.so: file too short)";
        assertThatThrownBy(() -> gpu.use(libraries, ProgressMonitor.NONE)).hasMessageContaining("too short");
        selfTestFailure = "libtorch does not load (libcuda.so.1: cannot open shared object file)";
        gpu.use(libraries, ProgressMonitor.NONE);
        assertThat(gpu.libtorchPath()).contains(libraries);
        assertThat(gpu.check(ProgressMonitor.NONE)).contains(GpuInventory.NO_GPU_NOTE);

        card = Optional.of(CARD);
        assertThat(gpu.ready()).isFalse();
        assertThatThrownBy(() -> gpu.choose(DeviceChoice.CUDA)).hasMessageContaining("libcuda.so.1");
    }
}
