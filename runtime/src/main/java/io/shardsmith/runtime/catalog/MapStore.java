package io.shardsmith.runtime.catalog;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.spi.query.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Reads and writes a node's identity, and its copy of the shard map. */
public final class MapStore {
  private static final BoundSql STATE =
      BoundSql.system(
          "select format_version, instance_id, cluster_id, epoch, lost_at, gained_at, moving,"
              + " applied, adopted, members_version from shardsmith_node, shardsmith_replica");

  private static final String RANGES =
      "select group_name, first_token, last_token, node_number from shardsmith_range";

  private MapStore() {}

  /**
   * The map as one node has it. Its own ranges are the truth for as long as its epoch stands; the
   * others are hints.
   *
   * @param ranges by group, each with its node's number
   */
  public record Report(
      NodeState state,
      Map<String, List<Range<Integer>>> ranges,
      List<Transfer> transfers,
      List<IndexState> indexes,
      Members members) {

    public long epoch() {
      return state.epoch();
    }
  }

  /** Returns nothing if the node was never given its identity. */
  public static Optional<NodeState> findState(Session session) {
    return session.list(STATE, row -> stateOf(row, session.node())).stream().findFirst();
  }

  public static NodeState state(Session session) {
    return findState(session)
        .orElseThrow(() -> new ClusterException(session.node() + " has lost its identity row"));
  }

  public static Report report(Session session) {
    return report(session, BoundSql.system(RANGES), new Members(-1, List.of()));
  }

  /**
   * A report without hints, and with {@code known} for its members unless the node has later ones.
   * Whole reports from every node would grow with the square of their number.
   */
  public static Report ownReport(Session session, int number, Members known) {
    return report(session, BoundSql.system(RANGES + " where node_number = ?", number), known);
  }

  /** Reads again if the epoch changes meanwhile, so that all the parts are of one epoch. */
  private static Report report(Session session, BoundSql ranges, Members known) {
    NodeState state = state(session);
    while (true) {
      var report =
          new Report(
              state,
              ranges(session, ranges),
              Transfer.readAll(session),
              IndexState.readAll(session),
              state.membersVersion() > known.version() ? Members.read(session) : known);
      state = state(session);
      if (state.epoch() == report.epoch()) {
        return report;
      }
    }
  }

  /** Makes every client read the node's report again, and rolls back what it has running there. */
  public static void raiseEpoch(Session session) {
    raiseEpoch(session, EpochChange.ALL);
  }

  /** Makes every client read the node's report again, within one lease. */
  public static void raiseEpoch(Session session, EpochChange change) {
    session.update(BoundSql.system(change.update()));
  }

  /** Enrols the node in a cluster, unless it is in one already. */
  public static void enrol(Session session, UUID cluster, Members members) {
    session.begin();
    BoundSql claim =
        BoundSql.system(
            "update shardsmith_node set cluster_id = ? where cluster_id is null", cluster);
    if (session.update(claim) == 1) {
      members.store(session);
    }
    session.commit();
  }

  /**
   * Gives these tokens to their owners, in the session's transaction. It splits the ranges that
   * they cut, merges none, and raises no epoch.
   */
  public static void assign(Session session, String group, List<Range<Integer>> assigned) {
    BoundSql overlapping =
        BoundSql.system(
            RANGES + " where group_name = ? and last_token >= ? and first_token <= ?",
            group,
            assigned.stream().mapToLong(Range::first).min().orElseThrow(),
            assigned.stream().mapToLong(Range::last).max().orElseThrow());
    List<Range<Integer>> before = ranges(session, overlapping).getOrDefault(group, List.of());
    var added = new HashSet<>(Range.overlay(before, assigned));
    var statements = new ArrayList<BoundSql>();
    for (Range<Integer> range : before) {
      if (!added.remove(range)) {
        statements.add(
            BoundSql.system(
                "delete from shardsmith_range where group_name = ? and first_token = ?",
                group,
                range.first()));
      }
    }
    if (!statements.isEmpty()) {
      session.batch(statements);
    }
    if (!added.isEmpty()) {
      session.batch(added.stream().map(range -> insert(group, range)).toList());
    }
  }

  /** Stores the ranges of groups that the node did not have. Nothing moves, so leases hold. */
  public static void addGroups(Session session, Map<String, List<Range<Integer>>> groups) {
    var inserts = new ArrayList<BoundSql>();
    groups.forEach((group, ranges) -> ranges.forEach(range -> inserts.add(insert(group, range))));
    session.begin();
    raiseEpoch(session, EpochChange.NOTICE);
    session.batch(inserts);
    session.commit();
  }

  private static Map<String, List<Range<Integer>>> ranges(Session session, BoundSql select) {
    return session.query(
        select,
        rows -> {
          var ranges = new HashMap<String, List<Range<Integer>>>();
          while (rows.next()) {
            ranges
                .computeIfAbsent(rows.getString(1), _ -> new ArrayList<>())
                .add(new Range<>(rows.getLong(2), rows.getLong(3), rows.getInt(4)));
          }
          return ranges;
        });
  }

  private static BoundSql insert(String group, Range<Integer> range) {
    return BoundSql.system(
        "insert into shardsmith_range values (?, ?, ?, ?)",
        group,
        range.first(),
        range.last(),
        range.owner());
  }

  private static NodeState stateOf(Row row, String node) throws SQLException {
    if (row.getInt(1) != SystemTables.FORMAT) {
      throw new ClusterException(
          "%s is stored in format %d, and this release reads format %d; upgrade Shardsmith"
              .formatted(node, row.getInt(1), SystemTables.FORMAT));
    }
    return new NodeState(
        row.getUuid(2),
        row.getUuidOrNull(3),
        row.getLong(4),
        row.getLong(5),
        row.getLong(6),
        row.getBoolean(7),
        row.getLong(8),
        row.getBoolean(9),
        row.getLong(10));
  }
}
