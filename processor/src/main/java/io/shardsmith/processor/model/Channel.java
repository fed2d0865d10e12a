package io.shardsmith.processor.model;

import java.util.List;
import java.util.Optional;

/**
 * A kind of message or saga, with the methods of the database's interface that give access to it.
 */
public record Channel(
    JavaType.Declared record,
    String name,
    List<Component> components,
    Kind kind,
    List<String> accessors) {
  /** What happens to a record once it is stored. */
  public sealed interface Kind {}

  /** It is sent from one key to another. */
  public record Message(Key from, Key to, int attempts) implements Kind {
    /** The record's method that applies it. */
    public static final String HANDLER = "receive";
  }

  /** Its steps run in order. */
  public record Saga(List<Step> steps) implements Kind {}

  /** A step, by the names of its methods. */
  public record Step(Key key, String run, Optional<String> undo) {}

  /** The positions of the components that hold a shard key of a table. */
  public record Key(Table table, List<Integer> components) {}
}
