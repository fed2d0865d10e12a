/** The annotation processor: it reads each database, checks it, plans its queries and writes it. */
@NullMarked
package io.shardsmith.processor;

import org.jspecify.annotations.NullMarked;
