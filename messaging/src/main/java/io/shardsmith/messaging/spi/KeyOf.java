package io.shardsmith.messaging.spi;

import io.shardsmith.runtime.outbox.Place;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.schema.Group;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group, and the positions of a record's components that hold one of its keys. */
public record KeyOf(Group group, List<Integer> components) {
  public static KeyOf of(Group group, Integer... components) {
    return new KeyOf(group, List.of(components));
  }

  Place placeOf(@Nullable Object[] values) {
    return new Place(
        group.name(), Tokens.of(group, components.stream().map(i -> values[i]).toArray()));
  }
}
