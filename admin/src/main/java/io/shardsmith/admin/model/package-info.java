/** Reads the model that the processor writes, from a file or from the cluster. */
@NullMarked
package io.shardsmith.admin.model;

import org.jspecify.annotations.NullMarked;
