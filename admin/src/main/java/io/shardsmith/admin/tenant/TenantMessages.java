package io.shardsmith.admin.tenant;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.outbox.Place;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.List;
import java.util.UUID;

/** The letters from one key and to it, but for those that keep eventual indexes. */
final class TenantMessages {
  private static final int PAGE = 900;
  private static final String MESSAGES = "(kind like 'message %' or kind = 'dropped')";

  private final AdminCluster cluster;
  private final Tenant tenant;

  private record Pending(UUID id, Place from, Place to) {}

  TenantMessages(AdminCluster cluster, Tenant tenant) {
    this.cluster = cluster;
    this.tenant = tenant;
  }

  long count() {
    return count(MESSAGES);
  }

  /** Without its letter, a saga would leave its other keys half done. */
  void requireNoSaga() {
    if (count("kind like 'saga %'") > 0) {
      throw new ClusterException(
          "a saga is at work on this key; erase it once that has ended, and see status if it fails");
    }
  }

  /** Returns how many it deleted. By then, no relay is still applying one. */
  long delete() {
    return Parallel.map(cluster.nodes(), this::delete).stream().mapToLong(it -> it).sum();
  }

  private long delete(Node node) {
    BoundSql select =
        letters("select id, group_name, shardsmith_token, to_group, to_token", MESSAGES)
            // A lane loses its last letters first, so that none overtakes one that is deleted.
            .followedBy(BoundSql.system(" order by serial_number desc limit " + PAGE));
    long deleted = 0;
    List<Pending> page;
    do {
      page =
          node.run(session ->
              session.list(
                  select,
                  row ->
                      new Pending(
                          row.getUuid(1),
                          new Place(row.getString(2), row.getLong(3)),
                          new Place(row.getString(4), row.getLong(5)))));
      InList ids = InList.in(page.stream().map(Pending::id).toList(), SqlType.UUID);
      BoundSql delete =
          BoundSql.of(
              cluster.vendor(),
              out -> out.text("delete from shardsmith_outbox where id ").inList(ids));
      deleted += cluster.attempt(_ -> node.run(session -> session.update(delete)));
      page.forEach(this::waitOutDelivery);
    } while (page.size() == PAGE);
    return deleted;
  }

  /** A relay inserts a letter's receipt before it looks whether the letter still exists. */
  private void waitOutDelivery(Pending letter) {
    BoundSql receipt =
        BoundSql.system(
            "insert into shardsmith_receipt values (?, ?, ?, ?, ?)",
            letter.id(),
            letter.to().group(),
            letter.to().token(),
            letter.from().group(),
            letter.from().token());
    cluster.attempt(call -> {
      Node receiver = letter.to().ownerIn(call.map()).node();
      if (!receiver.run(session -> hasEnded(session, receipt))) {
        throw new RetryableException("a message is still being delivered", receiver.name(), null);
      }
      return receiver;
    });
  }

  private static boolean hasEnded(Session session, BoundSql receipt) {
    try {
      return session.tryInsertBriefly(receipt);
    } catch (DuplicateKeyException _) {
      return true;
    }
  }

  private long count(String kinds) {
    return Counts.onAll(cluster.nodes(), letters("select count(*)", kinds));
  }

  private BoundSql letters(String select, String kinds) {
    return BoundSql.system(
            select + " from shardsmith_outbox where " + kinds + " and (group_name = ? and ",
            tenant.group())
        .followedBy(tenant.hasToken(Table.TOKEN_COLUMN))
        .followedBy(BoundSql.system(" or to_group = ? and ", tenant.group()))
        .followedBy(tenant.hasToken("to_token"))
        .followedBy(BoundSql.system(")"));
  }
}
