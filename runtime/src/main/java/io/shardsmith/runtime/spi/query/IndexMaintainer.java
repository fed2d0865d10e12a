package io.shardsmith.runtime.spi.query;

import io.shardsmith.runtime.spi.schema.GlobalIndex;
import org.jspecify.annotations.Nullable;

/** Tells the runtime which entry of a global index an entity needs. */
public interface IndexMaintainer<E> {
  GlobalIndex index();

  /** The entity's term, in the form that {@link Route} describes. */
  @Nullable Object termOf(E entity);
}
