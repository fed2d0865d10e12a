/** Writes the class that implements a repository. */
@NullMarked
package io.shardsmith.processor.write.repository;

import org.jspecify.annotations.NullMarked;
