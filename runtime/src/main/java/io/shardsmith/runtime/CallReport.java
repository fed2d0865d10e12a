package io.shardsmith.runtime;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one repository call did. It holds no bound value.
 *
 * @param method the repository and method, such as {@code Orders.latest}
 * @param write whether it is a statement that changes rows
 * @param nodes the nodes that it sent statements to, index nodes included, each named once
 * @param rows how many rows it returned or changed; 0 for a stream, which is reported once it is
 *     open
 * @param retries how often it was routed again because the shard map had changed
 * @param failure what it threw, or null
 */
public record CallReport(
    String method,
    RouteKind route,
    boolean write,
    List<String> nodes,
    long rows,
    Duration elapsed,
    int retries,
    @Nullable Throwable failure) {}
