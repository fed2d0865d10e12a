package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Window;
import java.util.List;
import java.util.Optional;

/**
 * The rows that a select or a write works on.
 *
 * @param sources the leaves of {@code from}, from left to right
 * @param aggregates the calls that aggregate this block's rows, also in its {@code order by}
 * @param windows the window of each windowed call, with a named one looked up
 */
public record Block(
    List<FromItem> from,
    List<Source> sources,
    Optional<Expr> where,
    List<Expr.Call> aggregates,
    List<Window> windows) {}
