package transportbench.job.gpu;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.SystemUtils;
import transportbench.base.Numbers;
import transportbench.base.ProgressMonitor;
import transportbench.base.UserException;
import transportbench.io.AtomicFiles;
import transportbench.job.process.ChildJvm;
import transportbench.job.process.HelperProcess;
import transportbench.tensor.runtime.CudaLibtorch;

/** A libtorch archive on a server, and its size in bytes. */
public record LibtorchDownload(URI address, long bytes) {
    /** The prefix of the progress message while the archive is being downloaded. */
    public static final String DOWNLOADING_PREFIX = "Downloading: ";

    private static final int MEGABYTE = 1_000_000;
    private static final long MAX_UNPACKED_BYTES = 30_000_000_000L;

    /** The disk space needed, as a multiple of the archive's size: the archive is kept until it is unpacked. */
    private static final int DISK_SPACE_FACTOR = 3;

    /** The entries to unpack: the libraries and the version file. No matching name can escape the folder. */
    private static final Pattern WANTED_ENTRIES =
            Pattern.compile("libtorch/(build-version|lib/\\w[\\w.+-]*\\.(dll|so[.\\d]*))");

    /** Returns the URL of PyTorch's official archive for this system, or empty if there is none. */
    public static Optional<String> standardAddress() {
        return Optional.of("https://download.pytorch.org/libtorch/%s/libtorch-%s-shared-with-deps-%s%%2B%1$s.zip"
                        .formatted(
                                CudaLibtorch.FLAVOUR,
                                SystemUtils.IS_OS_WINDOWS ? "win" : "cxx11-abi",
                                CudaLibtorch.VERSION))
                .filter(url -> !SystemUtils.IS_OS_MAC && SystemUtils.OS_ARCH.equals("amd64"));
    }

    /** Asks the server for the archive's size, without downloading it. */
    public static LibtorchDownload at(String url, ProgressMonitor monitor) {
        URI address = uri(url.strip());
        long bytes = runDownloadWorker(address, monitor::throwIfStopped);
        if (bytes <= 0) {
            throw failed(address, "the server does not state its size");
        }
        return new LibtorchDownload(address, bytes);
    }

    public int megabytes() {
        return (int) (bytes / MEGABYTE) + 1;
    }

    /** Describes the download's size, its host and the disk space that it needs. */
    public String describe() {
        return "%s from %s. It needs about %s of disk while it is unpacked."
                .formatted(Numbers.bytes(bytes), address.getHost(), Numbers.bytes(DISK_SPACE_FACTOR * bytes));
    }

    /** Downloads the archive and unpacks its libraries into an empty folder. */
    void downloadInto(Path folder, ProgressMonitor monitor) throws IOException {
        long free = AtomicFiles.freeBytes(folder);
        if (free < DISK_SPACE_FACTOR * bytes) {
            throw new UserException(
                    "The download needs about %s, and the workspace's disk has %s free; make room, and try again."
                            .formatted(Numbers.bytes(DISK_SPACE_FACTOR * bytes), Numbers.bytes(free)));
        }
        Path archive = folder.resolve("archive.zip");
        save(archive, monitor);
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            List<? extends ZipEntry> entries = zip.stream()
                    .filter(entry -> WANTED_ENTRIES.matcher(entry.getName()).matches())
                    .toList();
            if (entries.isEmpty()
                    || entries.stream().mapToDouble(ZipEntry::getSize).sum() > MAX_UNPACKED_BYTES) {
                throw new ZipException("it is not a libtorch");
            }
            for (ZipEntry entry : entries) {
                monitor.report(entries.indexOf(entry), entries.size(), "Unpacking");
                monitor.throwIfStopped();
                unpack(zip, entry, folder.resolve(entry.getName()));
            }
        } catch (ZipException | EOFException e) {
            throw new UserException(
                    "The archive from %s is damaged (%s). Nothing has changed; download it again."
                            .formatted(address, e.getMessage()),
                    e);
        }
        AtomicFiles.delete(archive);
    }

    private void save(Path archive, ProgressMonitor monitor) {
        long receivedBytes = runDownloadWorker(
                address,
                () -> {
                    long done = archive.toFile().length();
                    monitor.report(
                            (int) (done / MEGABYTE),
                            megabytes(),
                            DOWNLOADING_PREFIX + Numbers.bytes(done) + " of " + Numbers.bytes(bytes));
                    monitor.throwIfStopped();
                    if (done > bytes) {
                        throw failed(address, "it is larger than the server said");
                    }
                },
                archive.toString());
        if (receivedBytes != bytes) {
            throw failed(
                    address,
                    "the connection ended after " + Numbers.bytes(receivedBytes) + " of " + Numbers.bytes(bytes));
        }
    }

    private static long runDownloadWorker(URI address, Runnable whileWaiting, String... file) {
        HelperProcess helper = HelperProcess.run(
                folder -> ChildJvm.builder(
                        DownloadWorker.class,
                        List.of("-Djava.net.useSystemProxies=true"),
                        ArrayUtils.insert(0, file, address.toString())),
                whileWaiting);
        if (helper.exitCode() != 0) {
            throw failed(address, helper.lastLine());
        }
        return Long.parseLong(helper.lastLine());
    }

    /** Unpacks one entry and verifies its size and CRC, which {@link ZipFile} does not do. */
    private static void unpack(ZipFile zip, ZipEntry entry, Path file) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
                OutputStream out = FileUtils.openOutputStream(file.toFile())) {
            if (IOUtils.copyLarge(in, out, 0, entry.getSize()) != entry.getSize()
                    || in.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException(entry.getName() + " fails its checksum");
            }
        }
    }

    private static URI uri(String address) {
        try {
            if (address.matches("(?i)https?://\\w.*")) {
                return new URI(address);
            }
            throw new URISyntaxException(address, "not HTTP");
        } catch (URISyntaxException e) {
            throw new UserException(
                    "'" + address + "' is no web address; give one that starts with https://, and has no spaces.", e);
        }
    }

    private static UserException failed(URI address, String reason) {
        return new UserException(
                "Cannot download %s: %s. Nothing has changed; try again, or use a libtorch that you have."
                        .formatted(address, reason));
    }
}
