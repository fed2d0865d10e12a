package io.shardsmith.runtime.eventual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.outbox.Delivery;
import io.shardsmith.runtime.outbox.Letter;
import io.shardsmith.runtime.outbox.Place;
import io.shardsmith.runtime.outbox.Receipts;
import io.shardsmith.runtime.outbox.Receiver;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.value.ValueCodec;
import io.shardsmith.runtime.vendor.Vendor;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns notes that rows changed into letters for the entries of one index. */
final class ChangedRows implements Receiver {
  private final Table table;
  private final List<Column> columns;
  private final Entries entries;

  /**
   * What was last sent for a row.
   *
   * @param digest tells whether the entry has changed
   * @param removal the letter's payload that would remove the entry
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Sent(UUID digest, long entryToken, byte[] removal) {}

  ChangedRows(GlobalIndex index, Entries entries) {
    this.table = index.table();
    this.columns = requireNonNull(index.entries()).columns();
    this.entries = entries;
  }

  static String kindOf(String index) {
    return "rows " + index;
  }

  /** The place of the row with this primary key, which starts with its shard key. */
  static Place placeOf(Table table, @Nullable Object[] primaryKey) {
    Group group = requireNonNull(table.group());
    return new Place(
        group.name(), Tokens.of(group, Arrays.copyOf(primaryKey, group.keyTypes().size())));
  }

  @Override
  public Set<String> kinds() {
    return Set.of(kindOf(entries.name()));
  }

  @Override
  public void receive(Delivery delivery, List<Letter> notes) {
    var keys = new HashMap<UUID, @Nullable Object[]>();
    var noteOfRow = new LinkedHashMap<UUID, Letter>();
    for (Letter note : notes) {
      for (var in = ByteBuffer.wrap(note.payload()); in.hasRemaining(); ) {
        @Nullable Object[] key = Tuples.decodeNext(table.primaryKey(), in);
        UUID id = idOf(key);
        keys.put(id, key);
        noteOfRow.putIfAbsent(id, note);
      }
    }
    Session session = delivery.session();
    // Rows are read under this lock, so a later letter always carries a later version.
    Receipts.lock(session, notes.stream().map(Letter::to).toList());
    Map<UUID, @Nullable Object[]> rows = readRows(session, keys.values());
    Map<UUID, Sent> sent = readSent(session, keys.keySet());
    var letters = new ArrayList<Letter>();
    var forget = new ArrayList<BoundSql>();
    var remember = new ArrayList<BoundSql>();
    noteOfRow.forEach((id, note) -> {
      @Nullable Object[] row = rows.get(id);
      Sent before = sent.get(id);
      byte[] put = row == null ? new byte[0] : entries.put(row);
      UUID digest = digest(put);
      if (before != null && before.digest().equals(digest)) {
        return;
      }
      if (before != null) {
        forget.add(BoundSql.system("delete from shardsmith_indexed where id = ?", id));
        // An entry that keeps its key is replaced, so that no reader finds it missing meanwhile.
        if (row == null || !Arrays.equals(before.removal(), entries.removal(row))) {
          letters.add(
              entries
                  .letter(note.to(), before.entryToken(), before.removal())
                  .since(note.sentAt()));
        }
      }
      if (row != null) {
        long entryToken = entries.tokenOf(row);
        remember.add(
            BoundSql.system(
                "insert into shardsmith_indexed values (?, ?, ?, ?, ?, ?, ?)",
                id,
                note.to().group(),
                note.to().token(),
                entries.name(),
                digest,
                entryToken,
                entries.removal(row)));
        letters.add(entries.letter(note.to(), entryToken, put).since(note.sentAt()));
      }
    });
    Stream.of(forget, remember).filter(writes -> !writes.isEmpty()).forEach(session::batch);
    delivery.send(letters);
  }

  /**
   * Makes these entries' rows count as changed, and returns the letters that remove the entries.
   */
  List<Letter> disown(Session session, List<@Nullable Object[]> wrong) {
    var removals = new ArrayList<Letter>();
    var updates = new ArrayList<BoundSql>();
    for (@Nullable Object[] entry : wrong) {
      @Nullable Object[] key = Tuples.pick(table.primaryKey(), columns, entry);
      removals.add(
          entries.letter(placeOf(table, key), entries.tokenOf(entry), entries.removal(entry)));
      updates.add(
          BoundSql.system("update shardsmith_indexed set digest = id where id = ?", idOf(key)));
    }
    Receipts.lock(session, removals.stream().map(Letter::from).toList());
    session.batch(updates);
    return removals;
  }

  /** The rows that exist and have a term. */
  private Map<UUID, @Nullable Object[]> readRows(
      Session session, Collection<@Nullable Object[]> keys) {
    Vendor vendor = session.vendor();
    var rows = new HashMap<UUID, @Nullable Object[]>();
    BoundSql select =
        Tuples.select(vendor, vendor.quoteAll(columns), table, table.primaryKey(), keys);
    for (@Nullable Object[] row : session.list(select, found -> RowImage.read(found, 1, columns))) {
      if (entries.hasTerm(row)) {
        rows.put(idOf(Tuples.pick(table.primaryKey(), columns, row)), row);
      }
    }
    return rows;
  }

  private static Map<UUID, Sent> readSent(Session session, Set<UUID> ids) {
    var sent = new HashMap<UUID, Sent>();
    BoundSql select =
        BoundSql.of(
            session.vendor(),
            out ->
                out.text(
                        "select id, digest, entry_token, removal from shardsmith_indexed where id ")
                    .inList(InList.in(ids, SqlType.UUID)));
    session
        .list(
            select,
            row ->
                Map.entry(
                    row.getUuid(1), new Sent(row.getUuid(2), row.getLong(3), row.getBytes(4))))
        .forEach(row -> sent.put(row.getKey(), row.getValue()));
    return sent;
  }

  private UUID idOf(@Nullable Object[] primaryKey) {
    return digest(
        (entries.name() + " ").getBytes(UTF_8), Tuples.canonical(table.primaryKey(), primaryKey));
  }

  /** The first half of a SHA-256, so that no user can choose two values with one digest. */
  private static UUID digest(byte[]... parts) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      Arrays.stream(parts).forEach(sha::update);
      return (UUID) ValueCodec.read(ByteBuffer.wrap(sha.digest()), SqlType.UUID);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
