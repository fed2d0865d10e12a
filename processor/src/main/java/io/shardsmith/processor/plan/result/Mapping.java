package io.shardsmith.processor.plan.result;

import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How to make a value from a row or, where there are {@link Children}, from a group of rows. */
public sealed interface Mapping {
  JavaType type();

  /** A column by its position, counted from 1, and the type to read it as. */
  record Cell(int position, SqlType type) {}

  /**
   * One column.
   *
   * @param nullable whether it receives SQL null, which otherwise throws
   * @param typed whether the column's type is known, and so is known to fit
   */
  record Value(ValueType value, int position, boolean nullable, boolean typed) implements Mapping {
    @Override
    public JavaType type() {
      return value.javaType();
    }

    Cell cell() {
      return new Cell(position, value.sqlType());
    }
  }

  /** One column of SQL that was not read, found by its label at run time. */
  record Labelled(ValueType value, String label, boolean nullable) implements Mapping {
    @Override
    public JavaType type() {
      return value.javaType();
    }
  }

  /** An entity whose columns come first and in order, so that its table's own mapper reads it. */
  record WholeEntity(Entity entity) implements Mapping {
    @Override
    public JavaType type() {
      return entity.type();
    }
  }

  /**
   * A record.
   *
   * @param presence the record is null when all of these are; if there are none, it never is
   * @param identity rows that agree on these make one record; if absent, each row makes its own
   */
  record Construct(
      JavaType.Declared type,
      List<Mapping> components,
      List<Cell> presence,
      Optional<List<Cell>> identity)
      implements Mapping {}

  /**
   * A list or a set, made from all the rows of its parent.
   *
   * @param presence a row in which all of these are null adds no element
   */
  record Children(JavaType type, boolean set, Mapping element, List<Cell> presence)
      implements Mapping {}

  /** The columns that decide which rows make one value; none if each row makes its own. */
  default Optional<List<Cell>> identity() {
    return Optional.empty();
  }

  /** Whether it holds a list or a set, at any depth. */
  default boolean hasChildren() {
    return switch (this) {
      case Children _ -> true;
      case Construct construct -> construct.components().stream().anyMatch(Mapping::hasChildren);
      case Value _, Labelled _, WholeEntity _ -> false;
    };
  }

  /** Whether the type of every column that it reads is known. */
  default boolean isTyped() {
    return switch (this) {
      case Construct construct -> construct.components().stream().allMatch(Mapping::isTyped);
      case Children children -> children.element().isTyped();
      case WholeEntity _ -> true;
      case Value value -> value.typed();
      case Labelled _ -> false;
    };
  }

  /** Every column that it reads by position. */
  default Stream<Cell> cells() {
    return switch (this) {
      case Value value -> Stream.of(value.cell());
      case Labelled _ -> Stream.empty();
      case WholeEntity(Entity entity) ->
          IntStream.range(0, entity.components().size())
              .mapToObj(i -> new Cell(i + 1, entity.components().get(i).type().sqlType()));
      case Construct construct ->
          Stream.concat(
              construct.components().stream().flatMap(Mapping::cells),
              construct.identity().stream().flatMap(List::stream));
      case Children children -> children.element().cells();
    };
  }
}
