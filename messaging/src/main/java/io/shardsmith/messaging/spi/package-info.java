/** What generated code calls. It changes with the processor, and is not for applications. */
@NullMarked
package io.shardsmith.messaging.spi;

import org.jspecify.annotations.NullMarked;
