/** Statements, routes and row mappers as generated code describes them, and what runs them. */
@NullMarked
package io.shardsmith.runtime.spi.query;

import org.jspecify.annotations.NullMarked;
