package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.query.Route;
import java.util.Optional;

/**
 * The route of a write, which each of its nodes runs as it is.
 *
 * @param tokenSource the table that an insert copies each row's key from, and so its token
 */
public record WriteRoute(Route route, Optional<Source> tokenSource) {}
