package io.shardsmith.processor.plan.merge;

import io.shardsmith.processor.model.query.Route;
import java.util.Optional;

/**
 * A query that the nodes of one route can answer.
 *
 * @param merge none if it is enough to concatenate their rows
 */
record Part(Route route, Optional<MergePlan> merge) {}
