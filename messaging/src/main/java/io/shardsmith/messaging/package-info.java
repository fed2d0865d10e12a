/** Sends messages and runs sagas. A database's interface declares a method for each kind. */
@NullMarked
package io.shardsmith.messaging;

import org.jspecify.annotations.NullMarked;
