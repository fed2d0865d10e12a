package io.shardsmith.runtime.index;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.placement.RangeMap;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.query.SqlWriter;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.value.KeyCodec;
import io.shardsmith.runtime.vendor.Vendor;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One global index at run time: its entries, and the rows that they stand for. */
public final class Index {

  private final GlobalIndex definition;
  private final Vendor vendor;
  private final List<SqlType> termTypes;
  private final EntryTable entries;
  private final String postingColumns;
  private final String signature;

  public Index(GlobalIndex definition, Vendor vendor) {
    this.definition = definition;
    this.vendor = vendor;
    this.signature = IndexState.signatureOf(definition);
    this.termTypes = definition.columns().stream().map(Column::type).toList();
    this.entries = new EntryTable(definition, vendor);
    this.postingColumns = vendor.quoteAll(definition.columns()) + ", " + Table.TOKEN_COLUMN;
  }

  public GlobalIndex definition() {
    return definition;
  }

  /** False once it has been dropped, when there is nothing to keep. */
  boolean exists(Call call) {
    return call.map().indexes().exists(signature);
  }

  public boolean isReady(Call call) {
    return call.map().indexes().isReady(signature);
  }

  public EntryTable entries() {
    return entries;
  }

  /** The group of the indexed table. */
  String rowGroup() {
    return requireNonNull(definition.table().group()).name();
  }

  Owner rowOwner(Call call, Posting posting) {
    return call.map().group(rowGroup()).ownerOf(posting.rowToken());
  }

  void requireFits(Term term) {
    if (term.bytes().length > Term.MOST_BYTES) {
      throw new InvalidValueException(
          "a value of global index %s is longer than %d bytes"
              .formatted(definition.name(), Term.MOST_BYTES));
    }
  }

  /** Null is not a term. */
  Optional<Term> termOf(@Nullable Object value) {
    return Optional.ofNullable(KeyCodec.encode(termTypes, value)).map(Term::new);
  }

  public Optional<Posting> postingOf(RowImage row) {
    return termOf(row.valuesOf(definition.columns())).map(term -> new Posting(term, row.token()));
  }

  /** The postings that a committed row has, as a new fenced statement sees them. */
  Set<Posting> withRows(Call call, Collection<Posting> postings) {
    var found = new HashSet<Posting>();
    for (Batch<Posting> batch : Batch.of(postings, posting -> rowOwner(call, posting))) {
      BoundSql probe = probe(batch.items());
      call.upkeep(batch.owner(), session -> session.list(probe, this::readPosting))
          .forEach(posting -> posting.ifPresent(found::add));
    }
    return found;
  }

  /** Asks every node for the committed rows with these terms, up to {@code limit} from each. */
  public Set<Posting> holders(Call call, Collection<Term> terms, int limit) {
    String select =
        "select distinct %s from %s where "
            .formatted(postingColumns, vendor.quote(definition.table().name()));
    BoundSql probe =
        BoundSql.of(vendor, out -> writeHasTerm(out.text(select), terms).text(" limit " + limit));
    return Parallel.map(
            call.map().group(rowGroup()).owners(),
            owner -> call.upkeep(owner, session -> session.list(probe, this::readPosting)))
        .stream()
        .flatMap(List::stream)
        .flatMap(Optional::stream)
        .collect(Collectors.toSet());
  }

  /** Writes the condition that a row has one of these terms. */
  public SqlWriter writeHasTerm(SqlWriter out, Collection<Term> terms) {
    List<Object[]> values =
        terms.stream().map(term -> KeyCodec.decode(termTypes, term.bytes()).toArray()).toList();
    return out.text("(" + vendor.quoteAll(definition.columns()) + ") ")
        .inList(InList.in(values, termTypes.toArray(SqlType[]::new)));
  }

  /** The entries that stand in these postings' places. */
  public List<Entry> entriesAt(Call call, Collection<Posting> postings) {
    return Batch.run(
            byEntryNode(call, postings),
            batch -> call.upkeep(batch.owner(), session -> entries.read(session, batch.items())))
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  /** Divides postings among the nodes that hold their entries. */
  List<Batch<Posting>> byEntryNode(Call call, Collection<Posting> postings) {
    RangeMap<Owner> placement = entries.placement(call);
    var sorted = new ArrayList<>(postings);
    sorted.sort(Posting.ORDER);
    return Batch.of(sorted, posting -> placement.ownerOf(posting.term().token()));
  }

  private Optional<Posting> readPosting(Row row) throws SQLException {
    long rowToken = row.getLong(termTypes.size() + 1);
    return termOf(RowImage.read(row, 1, definition.columns()))
        .map(term -> new Posting(term, rowToken));
  }

  private BoundSql probe(List<Posting> postings) {
    var rows = new ArrayList<Object[]>();
    for (Posting posting : postings) {
      var values = new ArrayList<>(KeyCodec.decode(termTypes, posting.term().bytes()));
      values.add(posting.rowToken());
      rows.add(values.toArray());
    }
    SqlType[] types =
        Stream.concat(termTypes.stream(), Stream.of(SqlType.BIGINT)).toArray(SqlType[]::new);
    String select =
        "select distinct %s from %s where (%1$s) "
            .formatted(postingColumns, vendor.quote(definition.table().name()));
    return BoundSql.of(vendor, out -> out.text(select).inList(InList.in(rows, types)));
  }
}
