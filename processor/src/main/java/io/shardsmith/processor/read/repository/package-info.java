/** Reads a repository interface, and has each of its methods checked and planned. */
@NullMarked
package io.shardsmith.processor.read.repository;

import org.jspecify.annotations.NullMarked;
