package io.shardsmith.processor.check.proof;

import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.Tag;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Refusal;
import java.util.Optional;

/** The wording for a statement that has no route. */
record RoutingErrors(String sql) {
  private static final String ONE_KEY = "tie the statement to one shard key";

  Finding openBranch(Table table, Span branch, Optional<Attribute> indexable, boolean mayScatter) {
    return missingKey(
        table,
        branch,
        "this side of the OR leaves it open",
        " on every side",
        indexable,
        mayScatter);
  }

  Finding notAnEquality(Table table, Span test, Optional<Attribute> indexable, boolean mayScatter) {
    String why =
        table.ranged().isPresent()
            ? "only the bare key, equal to or bounded by parameters or literals of its own type,"
                + " names shards"
            : "only the bare key, equal to a parameter or a literal of its own type, names a shard";
    return missingKey(table, test, why, "", indexable, mayScatter);
  }

  Finding noCondition(Table table, Span use, Optional<Attribute> indexable, boolean mayScatter) {
    String why =
        "nothing fixes " + (table.mainKey().size() > 1 ? "all of it" : "it") + " for this use";
    return missingKey(table, use, why, "", indexable, mayScatter);
  }

  private Finding missingKey(
      Table table,
      Span span,
      String why,
      String where,
      Optional<Attribute> indexable,
      boolean mayScatter) {
    Finding finding =
        error(Tag.MISSING_SHARD_KEY, span, "cannot tell which shard holds these rows")
            .withNote(shardedBy(table) + ", and " + why)
            .withHelp(
                "add "
                    + table.mainKey().stream()
                        .map(c -> c.name() + " = :...")
                        .collect(joining(" and "))
                    + where);
    if (indexable.isPresent()) {
      String owner = indexable.get().source().table().orElseThrow().name();
      boolean eventual =
          indexable.get().source().table().orElseThrow().globalIndexes().stream()
              .anyMatch(index ->
                  !index.isReadable()
                      && index.term().stream()
                          .anyMatch(it -> it.name().equals(indexable.get().name())));
      finding =
          finding.withHelp(
              eventual
                  ? "or, if this is a read that may miss the latest writes, mark the method @Eventual"
                  : "or put a @GlobalIndex on " + owner + "." + indexable.get().name());
    }
    return mayScatter
        ? finding.withHelp("or mark the method @ScatterGather, to visit every shard")
        : finding;
  }

  Finding keyNotInserted(Table table, Span span) {
    return error(Tag.MISSING_SHARD_KEY, span, "cannot tell which shard gets these rows")
        .withNote(
            shardedBy(table)
                + (table.isSaltable() ? ", and is saltable, so its ids are part of the key" : ""))
        .withHelp(
            "insert the key as a parameter, as a literal that fits its column, or as the bare key of a table in its group");
  }

  Finding severalKeysInserted(Span span) {
    return error(Tag.NOT_COLOCATED, span, "these rows may belong to different shards")
        .withHelp("give every row the same key, or use an @Insert method that takes a collection");
  }

  Finding twoGroups(Source first, Source other) {
    return error(
            Tag.NOT_COLOCATED,
            other.item().span(),
            name(first) + " and " + name(other) + " are in different groups")
        .withNote("each group is placed by itself, so even equal keys can be on different nodes")
        .withHelp("@Colocate one with the other, or make one @Replicated")
        .withHelp("or, in a read, mark the method @CrossShardJoin");
  }

  Finding notTied(Source use, Source driver) {
    Table table = use.table().orElseThrow();
    return error(
            Tag.NOT_COLOCATED,
            use.item().span(),
            "these rows of "
                + table.name()
                + " may be on another node than those of "
                + driver.name())
        .withNote(shardedBy(table) + ", and nothing ties this use to the key of " + driver.name())
        .withHelp(
            "join or correlate the two on the shard key, or compare both keys with the same parameter")
        .withHelp(
            "in a subquery with a limit, or with a grouping or window without the key, do that inside it");
  }

  Finding everyNodeNeeded(Source use) {
    return everyNodeNeeded(use.item().span(), "the rows of " + name(use));
  }

  Finding everyNodeNeeded(Query query) {
    return everyNodeNeeded(query.span(), "the rows of this query");
  }

  private Finding everyNodeNeeded(Span span, String rows) {
    return error(Tag.NOT_COLOCATED, span, "each result row depends on " + rows + " on every node")
        .withNote("a node that has no match cannot tell whether another one has")
        .withHelp("fix the shard key here, or start from the sharded table with an inner join");
  }

  Finding shardedIntoReplicated(Source target, Source use) {
    return error(
            Tag.NOT_COLOCATED,
            use.item().span(),
            "a write to " + name(target) + " cannot read " + name(use))
        .withNote(name(target) + " is replicated, and each node would see other sharded rows")
        .withHelp("read the values in another method, and pass them as parameters");
  }

  Finding wall(String what, Span span) {
    return error(
            Tag.CANNOT_MERGE, span, "this " + what + " needs the rows of several nodes together")
        .withHelp(
            ONE_KEY
                + (what.equals("limit") || what.equals("aggregate")
                    ? ""
                    : ", or add the key to the " + what));
  }

  Finding recursion(Span span) {
    return error(Tag.CANNOT_MERGE, span, "this recursion could cross from one node to another")
        .withHelp("fix the shard key in each of its branches");
  }

  Finding possibleAggregate(Expr.Call call) {
    return error(
            Tag.CANNOT_MERGE,
            call.span(),
            call.name() + " may be an aggregate, whose parts cannot be merged")
        .withHelp("select a plain column beside it, or " + ONE_KEY);
  }

  Finding fanOut(String what, Span span) {
    return error(Tag.CANNOT_MERGE, span, "a " + what + " cannot visit several nodes")
        .withHelp(ONE_KEY);
  }

  Finding differsByNode(Span span) {
    return error(
            Tag.CANNOT_MERGE,
            span,
            "each node could choose differently here, from the same replicated rows")
        .withHelp("order the rows by their primary key, or make the choice in another method");
  }

  Finding replicatedLock(Span span) {
    return error(
            Tag.UNSUPPORTED_SQL, span, "this would lock only one node's copy of a replicated table")
        .withHelp("remove the lock, and guard the write with a condition or a @Version");
  }

  Finding unneededScatter(Route route) {
    return Finding.warning(Tag.UNNEEDED_SCATTER_GATHER, "this method does not need @ScatterGather")
        .withNote("its route is: " + route.describe())
        .withHelp("remove the annotation, so that a later change cannot start a scatter unnoticed");
  }

  Refusal tooComplex(Span span) {
    return new Refusal(
        error(Tag.UNSUPPORTED_SQL, span, "the statement has too many cases to prove")
            .withHelp("split it, or use fewer nested ORs and fewer CTEs that name each other"));
  }

  Refusal tooManyKeys(Span span, int limit) {
    return new Refusal(
        error(Tag.UNSUPPORTED_SQL, span, "this lists more than " + limit + " keys")
            .withHelp("pass them as one collection: in (:keys)"));
  }

  private Finding error(Tag tag, Span span, String problem) {
    return Finding.error(tag, problem).at(sql, span);
  }

  private static String name(Source source) {
    return source.table().map(Table::name).orElse(source.name());
  }

  private static String shardedBy(Table table) {
    return table.name()
        + " is sharded by "
        + table.mainKey().stream().map(Column::name).collect(joining(", "));
  }
}
