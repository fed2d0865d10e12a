/** What is asked of the planner, and the route that the proof finds. */
@NullMarked
package io.shardsmith.processor.model.query;

import org.jspecify.annotations.NullMarked;
