/** What every other package needs: the error that users see, progress reports, and numbers as text. */
@NullMarked
package transportbench.base;

import org.jspecify.annotations.NullMarked;
