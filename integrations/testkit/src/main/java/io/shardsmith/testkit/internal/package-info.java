/** The testkit's workings. Nothing here is for applications. */
@NullMarked
package io.shardsmith.testkit.internal;

import org.jspecify.annotations.NullMarked;
