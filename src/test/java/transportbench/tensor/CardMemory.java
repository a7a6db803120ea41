package transportbench.tensor;

import com.sun.jna.ptr.LongByReference;

/** Takes a card's memory, as another program would, until it is closed. */
public final class CardMemory implements AutoCloseable {
    private final CudaDriver driver = new CudaDriver();
    private final LongByReference block = new LongByReference();

    public CardMemory(long bytesLeftFree) {
        driver.call("cuMemAlloc_v2", block, driver.freeBytes() - bytesLeftFree);
    }

    @Override
    public void close() {
        driver.call("cuMemFree_v2", block.getValue());
    }
}
