package transportbench.io.format;

import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.dataset.chunked.ChunkedDatasetV4;
import io.jhdf.exceptions.HdfException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.LongToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import transportbench.base.Numbers;
import transportbench.base.UserException;

/**
 * Reads a chunked HDF5 dataset. Each chunk is unpacked once, when it is first needed, into a temporary file. So the time
 * goes with the size and the heap stays small, whichever way the chunks cut across the cases.
 */
final class HdfChunks implements ToDoubleFunction<int[]> {
    private static final double LARGEST_CHUNK = 100e6;
    private static final double MOST_CHUNKS = 20e6;

    private final Path file;
    private final ChunkedDataset dataset;
    private final int[] chunk;
    private final long[] chunkStrides;
    private final long[] innerStrides;
    private final long chunkSize;
    private final long chunkBytes;
    private final FileChannel unpacked;
    private final LongToDoubleFunction numbers;
    private final BitSet seen = new BitSet();
    private final BitSet unwritten = new BitSet();

    HdfChunks(Path file, ChunkedDataset dataset, Element type, Scratch scratch) throws IOException {
        this.file = file;
        this.dataset = dataset;
        chunk = dataset.getChunkDimensions();
        int[] shape = dataset.getDimensions();
        long[] counts = IntStream.range(0, shape.length)
                .mapToLong(axis -> Numbers.ceilDiv(shape[axis], chunk[axis]))
                .toArray();
        long[] inner = Arrays.stream(chunk).asLongStream().toArray();
        chunkSize = Arrays.stream(inner).reduce(1, Math::multiplyExact);
        chunkBytes = Math.multiplyExact(chunkSize, type.size());
        long chunks = Arrays.stream(counts).reduce(1, Math::multiplyExact);
        if (chunkBytes > LARGEST_CHUNK || chunks > MOST_CHUNKS) {
            throw new UserException(
                    "%s in %s has %d chunks of %d bytes, and the limits are 20 million and 100 MB; write it with a chunk for each case."
                            .formatted(dataset.getName(), file, chunks, chunkBytes));
        }
        // In the newer index of chunks, jHDF counts by the shape where HDF5 counts by the greatest shape.
        if (dataset instanceof ChunkedDatasetV4
                && IntStream.range(1, shape.length).anyMatch(axis -> dataset.getMaxSize()[axis] != shape[axis])) {
            throw HdfArrays.unreadable(file, new HdfException(dataset.getName() + " can grow along a later axis"));
        }
        chunkStrides = Values.strides(counts, false);
        innerStrides = Values.strides(inner, false);
        unpacked = scratch.create(chunks * chunkBytes);
        numbers = Bytes.mapped(unpacked, 0, chunks * chunkBytes).numbers(type, 0);
    }

    @Override
    public double applyAsDouble(int[] index) {
        long which = 0;
        long within = 0;
        for (int axis = 0; axis < chunk.length; axis++) {
            int count = index[axis] / chunk[axis];
            which += count * chunkStrides[axis];
            within += (index[axis] - count * chunk[axis]) * innerStrides[axis];
        }
        if (!seen.get((int) which)) {
            unpack((int) which, index);
        }
        return unwritten.get((int) which) ? fill() : numbers.applyAsDouble(which * chunkSize + within);
    }

    private void unpack(int which, int[] index) {
        int[] corner = new int[chunk.length];
        Arrays.setAll(corner, axis -> index[axis] - index[axis] % chunk[axis]);
        try {
            byte[] bytes = dataset.getDecompressedChunk(corner);
            if (bytes.length != chunkBytes) {
                throw new HdfException("a chunk of " + dataset.getName() + " has the wrong length");
            }
            Scratch.write(unpacked, ByteBuffer.wrap(bytes), which * chunkBytes);
        } catch (UserException e) {
            throw e;
        } catch (RuntimeException e) {
            if (!String.valueOf(e.getMessage()).startsWith("No chunk with offset")) {
                throw HdfArrays.unreadable(file, e);
            }
            unwritten.set(which);
        }
        seen.set(which);
    }

    /** What HDF5 reads where nothing was written. */
    private double fill() {
        try {
            return dataset.getFillValue() instanceof Number number ? number.doubleValue() : 0;
        } catch (RuntimeException e) {
            // The default fill value is stored with no bytes.
            return 0;
        }
    }
}
