/** How a comparison is looked at, as plain values. A saved comparison stores them, so their names are a file format. */
@NullMarked
package transportbench.study.view;

import org.jspecify.annotations.NullMarked;
