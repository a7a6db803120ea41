/** Other programs' file formats. Each is read as a {@link transportbench.io.format.Bundle} of named arrays. */
@NullMarked
package transportbench.io.format;

import org.jspecify.annotations.NullMarked;
