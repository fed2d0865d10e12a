/** The routing report: text to diff in review, and a page to read. */
@NullMarked
package io.shardsmith.processor.write.report;

import org.jspecify.annotations.NullMarked;
