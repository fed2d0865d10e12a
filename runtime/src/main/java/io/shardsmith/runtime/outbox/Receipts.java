package io.shardsmith.runtime.outbox;

import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** The proofs, on a receiver's node, that letters have been applied. */
public final class Receipts {
  static final String TABLE = "shardsmith_receipt";

  private static final List<SqlType> TYPES =
      List.of(SqlType.UUID, SqlType.TEXT, SqlType.BIGINT, SqlType.TEXT, SqlType.BIGINT);
  private static final int SWEEP_STEP = 1000;

  /** A receipt exists already. The transaction must roll back. */
  static final class Taken extends RuntimeException {
    private static final long serialVersionUID = 1;

    Taken() {
      super(null, null, false, false);
    }
  }

  private Receipts() {}

  /** Makes any other transaction that locks one of these places wait until this one has ended. */
  public static void lock(Session session, Collection<Place> places) {
    // Two groups that share a token share its lock. No random id has this form.
    var rows = new TreeMap<UUID, Object[]>();
    for (Place it : places) {
      var id = new UUID(0, it.token());
      rows.put(id, new Object[] {id, it.group(), it.token(), it.group(), it.token()});
    }
    insertRows(session, List.copyOf(rows.values()));
    OutboxTable.delete(session, TABLE, rows.keySet());
  }

  /** Waits for whoever is inserting the same receipts, and throws {@link Taken} if they commit. */
  static void insert(Session session, List<Letter> letters) {
    insertRows(
        session,
        letters.stream()
            .map(it ->
                new Object[] {
                  it.id(), it.to().group(), it.to().token(), it.from().group(), it.from().token()
                })
            .toList());
  }

  /** Removes the receipts that a relay left behind when it died after deleting their letters. */
  static void sweep(Call call, Owner owner) {
    Fragment select =
        out -> {
          out.text("select id, from_group, from_token from " + TABLE + " where ");
          owner.ownsRowOf(TABLE).writeTo(out);
          out.text(" limit " + SWEEP_STEP);
        };
    long removed;
    do {
      var bySender = new HashMap<Owner, List<UUID>>();
      call.upkeep(
              owner,
              session ->
                  session.list(
                      BoundSql.of(session.vendor(), select),
                      row ->
                          Map.entry(row.getUuid(1), new Place(row.getString(2), row.getLong(3)))))
          .forEach(it ->
              bySender
                  .computeIfAbsent(it.getValue().ownerIn(call.map()), _ -> new ArrayList<>())
                  .add(it.getKey()));
      var orphans = new HashSet<UUID>();
      bySender.forEach((sender, ids) -> {
        orphans.addAll(ids);
        orphans.removeAll(
            call.upkeep(sender, session -> OutboxTable.present(session, OutboxTable.TABLE, ids)));
      });
      removed =
          orphans.isEmpty()
              ? 0
              : call.upkeep(owner, session -> OutboxTable.delete(session, TABLE, orphans));
    } while (removed > 0);
  }

  private static void insertRows(Session session, List<Object[]> rows) {
    Vendor vendor = session.vendor();
    BoundSql insert =
        BoundSql.of(
            vendor,
            out ->
                vendor.writeRowsToInsertIfAbsent(
                    out.text("insert into " + TABLE + " "), TYPES, rows));
    try {
      if (session.update(insert) != rows.size()) {
        throw new Taken();
      }
    } catch (DuplicateKeyException _) {
      throw new Taken();
    }
  }
}
