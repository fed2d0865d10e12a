package io.shardsmith.processor.plan.merge;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.Tag;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Refusal;

/** The wording of what cannot be merged. */
record MergeErrors(String sql) {
  private static final String ONE_KEY = "tie the query to one shard key, so that one node runs it";

  Refusal contestedName(Expr.ColumnRef name) {
    return refuse(
        name.name().name()
            + " is both a column and another result's alias, and databases differ on which it means here",
        name.span(),
        "qualify the column, or rename the alias");
  }

  Refusal unnamedColumn(Span source) {
    return refuse(
        "a column of this table has no name of its own to be fetched by",
        source,
        "give each of its columns a different alias");
  }

  Refusal hiddenCte(Span name) {
    return refuse(
        "this CTE hides another of its name that the same part of the query needs",
        name,
        "rename one of them");
  }

  Refusal shardedSubquery(Span subquery) {
    return refuse(
        "this subquery reads sharded rows for a group that spans nodes",
        subquery,
        "move it into an aggregate's argument, or into a derived table that the query then groups");
  }

  Refusal gatheredEnum(Span key) {
    return refuse(
        "a MariaDB enum or set loses its order when its rows are gathered",
        key,
        "select its position (column + 0) in the part that reads the table, and sort by that");
  }

  Refusal gatheredQuotient(Span subquery) {
    return refuse(
        "this quotient would be rounded when it is gathered, where MariaDB computes on with all its digits",
        subquery,
        "move the rest of the computation into the subquery");
  }

  Refusal sharedRecursion(Span use) {
    return refuse(
        "this recursive CTE is read both by a part whose rows are gathered and by the rest of the query",
        use,
        "define the CTE once for each part, under different names");
  }

  Refusal gatheredRow(Span row) {
    return refuse(
        "a row of values cannot be gathered as one value", row, "list its values one by one");
  }

  Refusal dynamicSort(Span query) {
    return refuse(
        "the caller's sort fields can be merged or paged only for plain rows, not for groups, windows or rows of different nodes",
        query,
        "write the order in the query, with a method for each order");
  }

  Refusal dynamicSortOfEnum(Span table) {
    return refuse(
        "the caller could sort by this table's MariaDB enum or set, whose order is not known at run time",
        table,
        "write the order in the query, with a method for each order");
  }

  Refusal dynamicCondition(Span query) {
    return refuse(
        "a condition that the caller supplies cannot be applied to a query that is fetched in parts",
        query,
        ONE_KEY);
  }

  Refusal nestedOrder(Span query) {
    return refuse(
        "an order inside parentheses cannot be merged here",
        query,
        "write the ORDER BY after the last parenthesis");
  }

  Refusal pagedSlice(Span tail) {
    return refuse(
        "a Page's query cannot have a LIMIT, an OFFSET or a lock",
        tail,
        "remove it; the PageRequest says which rows to return");
  }

  Refusal noTotalOrder(Span part, String what) {
    return refuse(
        "a Page needs a total order, and " + what + " has no key to complete it with",
        part,
        "page over tables, groups or distinct rows, or return a List");
  }

  Refusal unstablePageKey(Span key) {
    return refuse(
        "a Page cannot be ordered by a value that changes from call to call",
        key,
        "pass the time or the seed as a parameter");
  }

  private Refusal refuse(String problem, Span span, String help) {
    return new Refusal(Finding.error(Tag.CANNOT_MERGE, problem).at(sql, span).withHelp(help));
  }
}
