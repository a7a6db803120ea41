package transportbench.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class StandardStreamsTest {
    @Test
    void onlyAWindowsConsoleGetsItsOwnCodePage() {
        assertThat(StandardStreams.charset(true, "cp850").name()).isEqualTo("IBM850");
        assertThat(StandardStreams.charset(true, null)).isEqualTo(StandardCharsets.UTF_8);
        assertThat(StandardStreams.charset(true, "cp99999")).isEqualTo(StandardCharsets.UTF_8);
        assertThat(StandardStreams.charset(false, "US-ASCII")).isEqualTo(StandardCharsets.UTF_8);
    }
}
