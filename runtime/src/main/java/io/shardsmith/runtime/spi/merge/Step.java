package io.shardsmith.runtime.spi.merge;

import io.shardsmith.runtime.spi.query.Sql;
import org.jspecify.annotations.Nullable;

/**
 * The result of a part of the query. Its statements may splice the rows of earlier steps.
 *
 * @param sql what one database would run
 * @param width how many columns that has
 * @param merge none if it is enough to concatenate the nodes' rows; never a combined one, whose
 *     rows are not a database's
 * @param route the position of the argument that is its route, if that is not the call's
 */
public record Step(
    Sql sql, int width, @Nullable Merge merge, @Nullable Integer route, @Nullable Lookup lookup)
    implements Source {
  public static Step of(Sql sql, int width) {
    return new Step(sql, width, null, null, null);
  }

  public Step merged(Merge merge) {
    return new Step(sql, width, merge, route, lookup);
  }

  public Step routedBy(int argument) {
    return new Step(sql, width, merge, argument, lookup);
  }

  /** Its statement splices the lookup's values as an in-list, at the position of its own rows. */
  public Step lookingUp(Lookup lookup) {
    return new Step(sql, width, merge, route, lookup);
  }
}
