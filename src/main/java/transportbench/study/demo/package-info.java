/** Guided demos: files of saved comparisons and text, the numbers that their text quotes, and the glossary. */
@NullMarked
package transportbench.study.demo;

import org.jspecify.annotations.NullMarked;
