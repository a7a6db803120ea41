package transportbench.tensor;

/** Records the kernels that some work launches, to launch them all again by one call. */
interface GraphCapture extends AutoCloseable {
    /** Returns what replays the work, which is recorded but not carried out. */
    Runnable record(Runnable work);

    /** Frees the recordings. */
    @Override
    void close();
}
