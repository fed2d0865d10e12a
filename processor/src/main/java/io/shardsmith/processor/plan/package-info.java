/** Gives each checked statement its route, its merge and its SQL for every dialect. */
@NullMarked
package io.shardsmith.processor.plan;

import org.jspecify.annotations.NullMarked;
