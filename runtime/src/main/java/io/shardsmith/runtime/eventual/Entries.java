package io.shardsmith.runtime.eventual;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.outbox.Delivery;
import io.shardsmith.runtime.outbox.Letter;
import io.shardsmith.runtime.outbox.Place;
import io.shardsmith.runtime.outbox.Receiver;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.query.Bind;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.value.KeyCodec;
import io.shardsmith.runtime.value.ValueCodec;
import io.shardsmith.runtime.vendor.Vendor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The entry table of one index. A letter for it holds an entry's primary key, and then the whole
 * entry unless it is to be removed.
 */
final class Entries implements Receiver {
  /** Past this many keys for a node's terms, asking every node is cheaper than reading on. */
  private static final int MOST_KEYS = 1000;

  private final String name;
  private final String signature;
  private final Table indexed;
  private final Table table;
  private final Group group;

  Entries(GlobalIndex index) {
    this.name = index.name();
    this.signature = IndexState.signatureOf(index);
    this.indexed = index.table();
    this.table = requireNonNull(index.entries());
    this.group = requireNonNull(table.group());
  }

  static String kindOf(String index) {
    return "entries " + index;
  }

  String name() {
    return name;
  }

  String signature() {
    return signature;
  }

  boolean hasTerm(@Nullable Object[] entry) {
    return !Arrays.asList(Tuples.pick(table.shardKey(), table.columns(), entry)).contains(null);
  }

  long tokenOf(@Nullable Object[] entry) {
    return Tokens.of(group, Tuples.pick(table.shardKey(), table.columns(), entry));
  }

  byte[] removal(@Nullable Object[] entry) {
    return Tuples.encode(
        table.primaryKey(), Tuples.pick(table.primaryKey(), table.columns(), entry));
  }

  byte[] put(@Nullable Object[] entry) {
    return ValueCodec.toBytes(out -> {
      out.write(removal(entry));
      out.write(Tuples.encode(table.columns(), entry));
    });
  }

  Letter letter(Place row, long entryToken, byte[] payload) {
    return Letter.inOrder(row, new Place(group.name(), entryToken), kindOf(name), payload);
  }

  @Override
  public Set<String> kinds() {
    return Set.of(kindOf(name));
  }

  @Override
  public void receive(Delivery delivery, List<Letter> letters) {
    Session session = delivery.session();
    Vendor vendor = session.vendor();
    String quoted = vendor.quote(table.name());
    String delete =
        table.primaryKey().stream()
            .map(column -> vendor.quote(column.name()) + " = ?")
            .collect(joining(" and ", "delete from " + quoted + " where ", ""));
    String insert =
        "insert into %s (%s, %s) values (%s?)"
            .formatted(
                quoted,
                vendor.quoteAll(table.columns()),
                Table.TOKEN_COLUMN,
                "?, ".repeat(table.columns().size()));
    // Only the last letter about an entry counts.
    var deletes = new LinkedHashMap<ByteBuffer, BoundSql>();
    var inserts = new LinkedHashMap<ByteBuffer, BoundSql>();
    for (Letter letter : letters) {
      var in = ByteBuffer.wrap(letter.payload());
      @Nullable Object[] key = Tuples.decodeNext(table.primaryKey(), in);
      var identity = ByteBuffer.wrap(Tuples.canonical(table.primaryKey(), key));
      deletes.put(identity, bound(delete, table.primaryKey(), key));
      inserts.remove(identity);
      if (in.hasRemaining()) {
        BoundSql values = bound(insert, table.columns(), Tuples.decodeNext(table.columns(), in));
        inserts.put(identity, values.followedBy(BoundSql.system("", letter.to().token())));
      }
    }
    session.batch(List.copyOf(deletes.values()));
    if (!inserts.isEmpty()) {
      session.batch(List.copyOf(inserts.values()));
    }
  }

  Optional<Set<Long>> rowTokens(Call call, List<? extends @Nullable Object> terms) {
    var byOwner = new HashMap<Owner, List<@Nullable Object>>();
    for (Object term : terms) {
      if (KeyCodec.encode(group.keyTypes(), term) != null) {
        Owner owner = new Place(group.name(), Tokens.of(group, term)).ownerIn(call.map());
        byOwner.computeIfAbsent(owner, _ -> new ArrayList<>()).add(term);
      }
    }
    var tokens = new HashSet<Long>();
    for (List<Long> found :
        Parallel.map(
            List.copyOf(byOwner.entrySet()),
            own -> rowTokens(call, own.getKey(), own.getValue()))) {
      if (found.size() > MOST_KEYS) {
        return Optional.empty();
      }
      tokens.addAll(found);
    }
    return Optional.of(tokens);
  }

  private List<Long> rowTokens(Call call, Owner owner, List<@Nullable Object> terms) {
    Vendor vendor = owner.node().endpoint().vendor();
    BoundSql select =
        Tuples.select(
                vendor,
                "distinct " + vendor.quoteAll(indexed.shardKey()),
                table,
                table.shardKey(),
                terms)
            .followedBy(BoundSql.system(" limit " + (MOST_KEYS + 1)));
    return call.read(
        owner,
        session ->
            session.list(
                select,
                row ->
                    Tokens.of(
                        requireNonNull(indexed.group()),
                        RowImage.read(row, 1, indexed.shardKey()))));
  }

  private static BoundSql bound(String text, List<Column> columns, @Nullable Object[] values) {
    List<Bind> binds =
        IntStream.range(0, values.length).mapToObj(i -> Bind.bind(i, columns.get(i))).toList();
    return new BoundSql(text, binds, Arrays.asList(values));
  }
}
