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
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import transportbench.base.Monitor;
import transportbench.base.UserException;
import transportbench.io.Disk;
import transportbench.io.intake.Imports;
import transportbench.tensor.Device;
import transportbench.tensor.Hardware;
import transportbench.tensor.Libtorch;
import transportbench.tensor.Torch;

/** Setting up, with a made-up card, made-up libraries and a server of the test's own. */
class GpuTest {
    private static final Hardware.Card CARD = new Hardware.Card("Made-up card", "570.1", 1L << 33, 8.0);

    @TempDir
    Path temp;

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<Device> tried = new ArrayList<>();
    private Optional<Hardware.Card> card = Optional.of(CARD);
    private String fault = "";
    private Gpu gpu;
    private HttpServer server;
    private byte[] served = archive("2.7.1+cu128");
    private int sent = Integer.MAX_VALUE;

    @BeforeEach
    void start() throws IOException {
        gpu = new Gpu(temp.resolve("workspace"), () -> card, (libtorch, device, monitor) -> {
            tried.add(device);
            if (!fault.isEmpty()) {
                throw new UserException(fault);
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

    private void serve(HttpExchange exchange) throws IOException {
        requests.add(exchange.getRequestMethod());
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.getResponseHeaders().add("Content-Length", Integer.toString(served.length));
            exchange.sendResponseHeaders(200, -1);
        } else {
            exchange.sendResponseHeaders(200, served.length);
            exchange.getResponseBody().write(served, 0, Math.min(sent, served.length));
        }
        exchange.getResponseBody().close();
    }

    private Download download(String name) {
        return Download.at("http://127.0.0.1:" + server.getAddress().getPort() + "/" + name, Monitor.NONE);
    }

    private static byte[] archive(String release) {
        byte[] noise = new byte[400_000];
        new Random(1).nextBytes(noise);
        return Imports.zip(Map.of(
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
        Imports.write(
                torch.resolve("version.py"),
                "from typing import Optional\n\n__version__ = '" + release + "'\ndebug = False\n");
        Stream.of(libraries)
                .forEach(name -> Imports.write(
                        torch.resolve("lib").resolve(System.mapLibraryName(name)),
                        "This is no library, whatever its name says. ".repeat(9)));
        return torch.resolve("lib");
    }

    private Map<Path, String> state() throws IOException {
        try (Stream<Path> all = Files.walk(temp)) {
            return all.collect(Collectors.toMap(
                    path -> path, path -> Files.isDirectory(path) ? "" : DigestUtils.sha256Hex(Disk.read(path))));
        }
    }

    @Test
    void theVersionAskedForIsTheEnginesOwn() {
        assertThat(Torch.version()).isEqualTo(Libtorch.VERSION);
    }

    @Test
    void aCardIsOfferedOnlyWhileItsProofHolds() {
        assertThat(gpu.check(Monitor.NONE))
                .hasValueSatisfying(lack -> assertThat(lack).contains("no libtorch 2.7.1"));
        Path libraries = pipInstall(temp.resolve("my env"), "2.7.1+cu128", "torch", "torch_cuda");
        gpu.use(temp.resolve("my env"), Monitor.NONE);
        assertThat(gpu.place()).contains(libraries);
        assertThat(tried).containsExactly(Device.CUDA);
        assertThat(gpu.ready()).isTrue();

        card = Optional.of(new Hardware.Card(CARD.name(), "580.2", 1, 8));
        assertThat(gpu.ready()).as("with another driver").isFalse();
        gpu.require(Device.CUDA);
        assertThat(gpu.ready()).isTrue();

        fault = "It has broken since.";
        assertThatThrownBy(() -> gpu.check(Monitor.NONE)).hasMessage(fault);
        assertThat(gpu.ready()).isFalse();
        assertThatThrownBy(() -> gpu.require(Device.CUDA))
                .hasMessageContainingAll("CUDA is not available: It has broken since. Use");
        gpu.require(Device.CPU);
        gpu.forget();
        assertThat(gpu.place()).isEmpty();
        assertThat(libraries).isNotEmptyDirectory();
    }

    @Test
    void anOldDriverIsNamedAndTheLibraryStillTriedOnTheCpu() {
        card = Optional.of(new Hardware.Card(CARD.name(), "470.256.02", 1, 8));
        gpu.use(pipInstall(temp, "2.7.1+cu128", "torch", "torch_cuda"), Monitor.NONE);
        assertThat(tried).containsExactly(Device.CPU);
        assertThat(gpu.ready()).isFalse();
        assertThat(gpu.lack()).contains("the driver is 470.256.02, and CUDA 12 needs 525 or later");
    }

    @ParameterizedTest
    @CsvSource({
        "2.10.0+cu128, torch torch_cuda, is libtorch 2.10.0+cu128",
        "2.7.1+cpu, torch, without CUDA",
        "2.7.1+cu128, c10, holds no libtorch"
    })
    void anotherBuildIsRefusedUntried(String release, String libraries, String cause) {
        pipInstall(temp, release, libraries.split(" "));
        assertThatThrownBy(() -> gpu.use(temp, Monitor.NONE))
                .isInstanceOf(UserException.class)
                .hasMessageContaining(cause);
        assertThat(tried).isEmpty();
        assertThat(gpu.place()).isEmpty();
    }

    @Test
    void aDownloadStatesItsSizeFirstAndReplacesTheOneBefore() throws IOException {
        Download download = download("libtorch.zip");
        assertThat(download.describe()).startsWith("0.401 MB from 127.0.0.1");
        assertThat(requests).containsExactly("HEAD");
        gpu.install(download, Monitor.NONE);
        Path first = gpu.place().orElseThrow();
        gpu.install(download, Monitor.NONE);
        assertThat(gpu.ready()).isTrue();
        assertThat(first).doesNotExist();
        assertThat(state().keySet())
                .filteredOn(Files::isRegularFile)
                .map(Disk::name)
                .containsExactlyInAnyOrder(
                        "gpu.json",
                        "build-version",
                        System.mapLibraryName("torch"),
                        System.mapLibraryName("torch_cuda"));
        gpu.forget();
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
    void aDownloadThatGoesWrongLeavesTheEarlierState(String how, String cause) throws IOException {
        gpu.install(download("libtorch.zip"), Monitor.NONE);
        Map<Path, String> before = state();
        switch (how) {
            case "cut off" -> sent = served.length / 2;
            case "a changed byte" -> served[served.length / 2] ^= 1;
            case "a web page" -> served = "<html>Please sign in</html>".getBytes(StandardCharsets.UTF_8);
            case "another version" -> served = archive("2.6.0+cu126");
            default -> fault = "No good.";
        }

        Monitor monitor = Monitor.of(
                (done, total, detail) -> {},
                () -> how.equals("cancelled") && Collections.frequency(requests, "GET") == 2);
        assertThatThrownBy(() -> gpu.install(download(how.equals("absent") ? "other.zip" : "libtorch.zip"), monitor))
                .isInstanceOf(UserException.class)
                .hasMessageContaining(cause);
        assertThat(state()).isEqualTo(before);
        assertThat(gpu.ready()).isTrue();
    }
}
