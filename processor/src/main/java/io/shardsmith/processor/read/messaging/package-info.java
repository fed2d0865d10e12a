/** Reads and checks the messages and sagas that a database's interface gives access to. */
@NullMarked
package io.shardsmith.processor.read.messaging;

import org.jspecify.annotations.NullMarked;
