package io.shardsmith.runtime.catalog;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Every node that the cluster has or had. Each node stores a copy, and the one with the highest
 * version counts, so clients follow a change as soon as one node has it.
 */
public record Members(long version, List<Member> all) {
  public static final Comparator<Members> BY_VERSION = Comparator.comparingLong(Members::version);

  public Members {
    all = all.stream().sorted(Comparator.comparingInt(Member::number)).toList();
  }

  /** One statement, so that the version and the members are of the same moment. */
  public static Members read(Session session) {
    List<Map.Entry<Long, Member>> rows =
        session.list(
            BoundSql.system(
                "select members_version, node_number, m.instance_id, address, direct_address,"
                    + " is_catalog, state, awaited, least_epoch"
                    + " from shardsmith_node, shardsmith_member m"),
            row ->
                Map.entry(
                    row.getLong(1),
                    new Member(
                        row.getInt(2),
                        row.getUuid(3),
                        row.getString(4),
                        row.getStringOrNull(5),
                        row.getBoolean(6),
                        Member.State.valueOf(row.getString(7)),
                        row.getBoolean(8),
                        row.getLong(9))));
    return new Members(
        rows.isEmpty() ? 0 : rows.getFirst().getKey(),
        rows.stream().map(Map.Entry::getValue).toList());
  }

  /** Tells a mover that a running client cannot reach an awaited member. */
  public static void object(Session catalog, Member member) {
    catalog.update(
        BoundSql.system(
            "update shardsmith_member set objections = objections + 1 where node_number = ?",
            member.number()));
  }

  /** How often clients have objected to a member since this version was stored. */
  public static long objections(Session catalog, int number) {
    return catalog
        .list(
            BoundSql.system(
                "select objections from shardsmith_member where node_number = ?", number),
            row -> row.getLong(1))
        .getFirst();
  }

  public List<Member> active() {
    return all.stream().filter(Member::isActive).toList();
  }

  public Optional<Member> find(int number) {
    return all.stream().filter(member -> member.number() == number).findFirst();
  }

  /** The next version, with one member added or replaced. */
  public Members with(Member member) {
    Stream<Member> others = all.stream().filter(other -> other.number() != member.number());
    return new Members(version + 1, Stream.concat(others, Stream.of(member)).toList());
  }

  /** The next version, with each member changed. */
  public Members withEach(UnaryOperator<Member> change) {
    return new Members(version + 1, all.stream().map(change).toList());
  }

  /**
   * Replaces an older copy and raises the node's epoch, in the session's transaction.
   *
   * @return false if the node has this version already, or a later one
   */
  public boolean store(Session session) {
    BoundSql claim =
        BoundSql.system(
            "update shardsmith_node set members_version = ? where members_version < ?",
            version,
            version);
    if (session.update(claim) == 0) {
      return false;
    }
    MapStore.raiseEpoch(session, EpochChange.NOTICE);
    session.update(BoundSql.system("delete from shardsmith_member"));
    session.batch(all.stream().map(Members::insert).toList());
    return true;
  }

  private static BoundSql insert(Member member) {
    return BoundSql.system(
        "insert into shardsmith_member values (?, ?, ?, nullif(?, ''), ?, ?, ?, ?, 0)",
        member.number(),
        member.instance(),
        member.address(),
        Objects.requireNonNullElse(member.directAddress(), ""),
        member.catalog(),
        member.state().name(),
        member.awaited(),
        member.leastEpoch());
  }
}
