/** TransportBench: a workbench for judging neural surrogates of non-equilibrium gas flow. */
@NullMarked
package transportbench;

import org.jspecify.annotations.NullMarked;
