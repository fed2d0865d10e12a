package io.shardsmith.runtime.catalog;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.Range;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.UUID;

/**
 * One node's part in a move. Every change to it raises the node's epoch, and runs in the caller's
 * transaction.
 *
 * @param ranges in order, each with the target as its owner
 * @param seal equal on both nodes only if the target has all that the source had when it gave
 */
public record Transfer(
    UUID id,
    String group,
    int source,
    int target,
    Stage stage,
    List<Range<Integer>> ranges,
    long seal) {

  /** Any client undoes a freeze that it has seen for this long, since its mover may be dead. */
  public static final Duration LONGEST_FREEZE = Duration.ofSeconds(3);

  /** The source's stages and then the target's, in their order. */
  public enum Stage {
    /** The source owns the ranges, and they are being copied. */
    SENDING(EpochChange.NOTICE),
    /** It still answers reads of them, and its guards refuse writes. */
    FROZEN(EpochChange.LOSS),
    /** It has given them up, and may still hold their rows. */
    GIVEN(EpochChange.LOSS),
    /** The target holds copies that are not its own. */
    RECEIVING(EpochChange.NOTICE),
    /** It owns them. */
    TAKEN(EpochChange.GAIN);

    private final EpochChange change;

    Stage(EpochChange change) {
      this.change = change;
    }

    /** Whether statements must pass over the node's rows in these ranges. */
    public boolean holdsForeignRows() {
      return this == GIVEN || this == RECEIVING;
    }
  }

  public static List<Transfer> readAll(Session session) {
    return session.query(
        BoundSql.system(
            "select move_id, group_name, source_node, target_node, stage, first_token, last_token,"
                + " seal from shardsmith_move order by first_token"),
        rows -> {
          var byId = new LinkedHashMap<UUID, Transfer>();
          while (rows.next()) {
            var head =
                new Transfer(
                    rows.getUuid(1),
                    rows.getString(2),
                    rows.getInt(3),
                    rows.getInt(4),
                    Stage.valueOf(rows.getString(5)),
                    new ArrayList<>(),
                    rows.getLong(8));
            byId.computeIfAbsent(head.id, _ -> head)
                .ranges
                .add(new Range<>(rows.getLong(6), rows.getLong(7), head.target));
          }
          return List.copyOf(byId.values());
        });
  }

  public Transfer at(Stage other) {
    return new Transfer(id, group, source, target, other, ranges, seal);
  }

  public boolean covers(String group, long token) {
    return this.group.equals(group) && ranges.stream().anyMatch(range -> range.contains(token));
  }

  public void insert(Session session) {
    MapStore.raiseEpoch(session, stage.change);
    session.batch(
        ranges.stream()
            .map(range ->
                BoundSql.system(
                    "insert into shardsmith_move values (?, ?, ?, ?, ?, ?, ?, 0)",
                    id,
                    group,
                    range.first(),
                    range.last(),
                    source,
                    target,
                    stage.name()))
            .toList());
  }

  /**
   * Goes from this stage to the next. Giving and taking also assign the ranges in the node's map.
   *
   * @return false, with nothing changed, if the node is no longer at this stage
   */
  public boolean advance(Session session, Stage next) {
    // Always the node's row first, so that a mover and a client cannot deadlock.
    session.update(BoundSql.system("update shardsmith_node set epoch = epoch"));
    BoundSql compareAndSet =
        BoundSql.system(
            "update shardsmith_move set stage = ? where move_id = ? and stage = ?",
            next.name(),
            id,
            stage.name());
    if (session.update(compareAndSet) == 0) {
      return false;
    }
    MapStore.raiseEpoch(session, next.change);
    if (next == Stage.GIVEN || next == Stage.TAKEN) {
      MapStore.assign(session, group, ranges);
    }
    return true;
  }

  /** Marks the node's record. No client needs to know, so this alone raises no epoch. */
  public void seal(Session session, long seal) {
    session.update(
        BoundSql.system("update shardsmith_move set seal = ? where move_id = ?", seal, id));
  }

  /**
   * Finishes the flip that this record of the source has given. A target that was restored from the
   * middle of its copy lacks the seal, and does not take.
   */
  public void take(Session target) {
    BoundSql sealed =
        BoundSql.system("select 1 from shardsmith_move where move_id = ? and seal = ?", id, seal);
    if (target.query(sealed, Cursor::next)) {
      at(Stage.RECEIVING).advance(target, Stage.TAKEN);
    }
  }

  /** Only once the node holds no row of these ranges that is not its own. */
  public void delete(Session session) {
    MapStore.raiseEpoch(session, EpochChange.NOTICE);
    session.update(BoundSql.system("delete from shardsmith_move where move_id = ?", id));
  }
}
