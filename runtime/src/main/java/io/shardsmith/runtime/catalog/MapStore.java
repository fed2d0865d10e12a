package io.shardsmith.runtime.catalog;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.spi.query.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Reads and writes a node's identity, and its copy of the shard map. */
public final class MapStore {
  private static final BoundSql STATE =
      BoundSql.system(
          "select format_version, instance_id, cluster_id, epoch, moving, applied"
              + " from shardsmith_node, shardsmith_replica");

  private MapStore() {}

  /**
   * The map as one node has it. Its own ranges are the truth for as long as its epoch stands; the
   * others are hints.
   *
   * @param ranges by group, each with its node's number
   */
  public record Report(
      long epoch, Map<String, List<Range<Integer>>> ranges, List<IndexState> indexes) {}

  /** Returns nothing if the node was never given its identity. */
  public static Optional<NodeState> findState(Session session) {
    return session.list(STATE, row -> stateOf(row, session.node())).stream().findFirst();
  }

  public static NodeState state(Session session) {
    return findState(session)
        .orElseThrow(() -> new ClusterException(session.node() + " has lost its identity row"));
  }

  public static List<Member> members(Session session) {
    return session.list(
        BoundSql.system(
            "select node_number, instance_id, address, is_catalog from shardsmith_member"
                + " order by node_number"),
        row -> new Member(row.getInt(1), row.getUuid(2), row.getString(3), row.getBoolean(4)));
  }

  /** The indexes are read last, so that they are never older than the epoch. */
  public static Report report(Session session) {
    Report placement = placement(session);
    return new Report(placement.epoch(), placement.ranges(), IndexState.readAll(session));
  }

  /** Makes every client read the node's report again, within one lease. */
  public static void raiseEpoch(Session session) {
    session.update(BoundSql.system("update shardsmith_node set epoch = epoch + 1"));
  }

  /** One statement, so that the epoch and the ranges are of the same moment. */
  private static Report placement(Session session) {
    return session.query(
        BoundSql.system(
            "select epoch, group_name, first_token, last_token, node_number"
                + " from shardsmith_node left join shardsmith_range on 1 = 1"),
        rows -> {
          long epoch = 0;
          var ranges = new HashMap<String, List<Range<Integer>>>();
          while (rows.next()) {
            epoch = rows.getLong(1);
            String group = rows.getStringOrNull(2);
            if (group != null) {
              ranges
                  .computeIfAbsent(group, _ -> new ArrayList<>())
                  .add(new Range<>(rows.getLong(3), rows.getLong(4), rows.getInt(5)));
            }
          }
          return new Report(epoch, ranges, List.of());
        });
  }

  /** Enrols the node in a cluster, unless it is in one already. */
  public static void enrol(Session session, UUID cluster, List<Member> members) {
    session.begin();
    BoundSql claim =
        BoundSql.system(
            "update shardsmith_node set cluster_id = ? where cluster_id is null", cluster);
    if (session.update(claim) == 1) {
      session.batch(
          members.stream()
              .map(member ->
                  BoundSql.system(
                      "insert into shardsmith_member values (?, ?, ?, ?)",
                      member.number(),
                      member.instance(),
                      member.address(),
                      member.catalog()))
              .toList());
    }
    session.commit();
  }

  /** Stores the ranges of groups that the node did not have. Nothing moves, so leases hold. */
  public static void addGroups(Session session, Map<String, List<Range<Integer>>> groups) {
    var inserts = new ArrayList<BoundSql>();
    groups.forEach((group, ranges) -> {
      for (Range<Integer> range : ranges) {
        inserts.add(
            BoundSql.system(
                "insert into shardsmith_range values (?, ?, ?, ?)",
                group,
                range.first(),
                range.last(),
                range.owner()));
      }
    });
    session.begin();
    raiseEpoch(session);
    session.batch(inserts);
    session.commit();
  }

  private static NodeState stateOf(Row row, String node) throws SQLException {
    if (row.getInt(1) != SystemTables.FORMAT) {
      throw new ClusterException(
          "%s is stored in format %d, and this release reads format %d; upgrade Shardsmith"
              .formatted(node, row.getInt(1), SystemTables.FORMAT));
    }
    return new NodeState(
        row.getUuid(2), row.getUuidOrNull(3), row.getLong(4), row.getBoolean(5), row.getLong(6));
  }
}
