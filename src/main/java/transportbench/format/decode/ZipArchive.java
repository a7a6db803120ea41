package transportbench.format.decode;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import transportbench.io.AtomicFiles;
import transportbench.io.BusyFiles;

/** Reads a zip file as NumPy and PyTorch write it. An entry's name is never used as a path on disk. */
public final class ZipArchive implements AutoCloseable {
    private static final int MAX_BYTES_IN_MEMORY = 1 << 20;
    private static final int MAX_BYTES_COPIED = 1 << 29;

    private final Path file;
    private final ZipFile zip;
    private final ScratchFiles scratch = new ScratchFiles();
    private final Map<String, ByteRange> cache = new HashMap<>();

    public ZipArchive(Path file) {
        this.file = file;
        try {
            zip = ZipFile.builder().setPath(file).get();
        } catch (IOException | RuntimeException e) {
            throw AtomicFiles.damaged(file, "it is cut short, or its list of contents is broken");
        }
    }

    public Path file() {
        return file;
    }

    public List<String> namesEndingIn(String suffix) {
        return Collections.list(zip.getEntries()).stream()
                .map(ZipArchiveEntry::getName)
                .filter(name -> name.endsWith(suffix))
                .toList();
    }

    /** Returns an entry's uncompressed length in bytes. Throws if the claimed length is impossible. */
    public long length(String name) {
        ZipArchiveEntry entry = entry(name);
        long compressedSize = entry.getCompressedSize();
        if (compressedSize > file.toFile().length()
                || entry.getSize() < 0
                || entry.getSize() > ReadBudget.MAX_DEFLATE_RATIO * (compressedSize + 1)) {
            throw AtomicFiles.damaged(
                    file, "it claims the absurd size of %d bytes for %s".formatted(entry.getSize(), name));
        }
        return entry.getSize();
    }

    public InputStream stream(String name) throws IOException {
        return zip.getInputStream(entry(name));
    }

    /** Returns an entry's bytes, after verifying its checksum. */
    public ByteRange bytes(String name) throws IOException {
        ByteRange bytes = cache.get(name);
        if (bytes == null) {
            bytes = unpack(name, length(name));
            // PyTorch can be told to leave the checksum out.
            if (entry(name).getCrc() != 0 && entry(name).getCrc() != bytes.crc()) {
                throw new IOException(name + " fails its checksum");
            }
            cache.put(name, bytes);
        }
        return bytes;
    }

    private ByteRange unpack(String name, long length) throws IOException {
        try (InputStream in = stream(name)) {
            if (length <= MAX_BYTES_IN_MEMORY) {
                return ByteRange.of(ByteBuffer.wrap(IOUtils.toByteArray(in, (int) length)));
            }
            // Windows cannot replace a mapped file until Java collects the mapping, and a loop replaces its
            // predictions.
            if (entry(name).getMethod() == ZipArchiveEntry.STORED
                    && (length > MAX_BYTES_COPIED || !BusyFiles.followsWindowsRules(file))) {
                try (FileChannel channel = FileChannel.open(file)) {
                    return ByteRange.mapped(channel, entry(name).getDataOffset(), length);
                }
            }
            FileChannel unpacked = scratch.create(length);
            for (long done = 0; done < length; done += MAX_BYTES_IN_MEMORY) {
                ScratchFiles.write(
                        unpacked,
                        ByteBuffer.wrap(IOUtils.toByteArray(in, (int) Math.min(MAX_BYTES_IN_MEMORY, length - done))),
                        done);
            }
            return ByteRange.mapped(unpacked, 0, length);
        }
    }

    private ZipArchiveEntry entry(String name) {
        return Optional.ofNullable(zip.getEntry(name)).orElseThrow(() -> AtomicFiles.damaged(file, "it lacks " + name));
    }

    @Override
    public void close() {
        scratch.close();
        ZipFile.closeQuietly(zip);
    }
}
