package io.shardsmith.runtime.spi.query;

import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.List;
import java.util.Optional;

/**
 * Which rows go along when a row gets another shard key.
 *
 * @param wholeKey whether all the members' rows of the key do, or only those that refer to a row
 *     that goes
 * @param members the tables that may have such rows; the first is the entity's own
 * @param version the column that must still hold what the caller's entity does
 */
public record KeyChange<E>(
    String method,
    Entity<E> entity,
    RowMapper<E> mapper,
    boolean wholeKey,
    List<Member> members,
    Optional<Column> version) {

  /** A table, and its foreign keys to members. */
  public record Member(Entity<?> entity, List<Reference> references) {
    public Table table() {
      return entity.table();
    }
  }

  /** Columns that hold the primary key of a row of {@code target}. */
  public record Reference(Table target, List<Column> columns) {}

  public static <E> KeyChange<E> ofWholeKey(
      String method, Entity<E> entity, RowMapper<E> mapper, Member... members) {
    return new KeyChange<>(method, entity, mapper, true, List.of(members), Optional.empty());
  }

  public static <E> KeyChange<E> ofOneRow(
      String method, Entity<E> entity, RowMapper<E> mapper, Member... members) {
    return new KeyChange<>(method, entity, mapper, false, List.of(members), Optional.empty());
  }

  public static Member member(Entity<?> entity, Reference... references) {
    return new Member(entity, List.of(references));
  }

  public static Reference reference(Table target, Column... columns) {
    return new Reference(target, List.of(columns));
  }

  public KeyChange<E> checking(Column version) {
    return new KeyChange<>(method, entity, mapper, wholeKey, members, Optional.of(version));
  }
}
