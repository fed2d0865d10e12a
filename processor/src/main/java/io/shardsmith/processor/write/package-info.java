/**
 * Turns the model and its plans into source, DDL and reports. It runs only once all checks have
 * passed, and reports no errors.
 */
@NullMarked
package io.shardsmith.processor.write;

import org.jspecify.annotations.NullMarked;
