/** The band above the comparison: the demos on offer, the step that is playing, and the editor. */
@NullMarked
package transportbench.ui.demo;

import org.jspecify.annotations.NullMarked;
