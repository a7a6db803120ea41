/** Dataset folders and the formats of files. Every file is written beside its target and moved into place. */
@NullMarked
package transportbench.io;

import org.jspecify.annotations.NullMarked;
