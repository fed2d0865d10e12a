package io.shardsmith.processor.write.repository;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import io.shardsmith.processor.plan.Piece;
import io.shardsmith.processor.plan.merge.Gathering;
import io.shardsmith.processor.plan.merge.Gathering.Target;
import io.shardsmith.processor.plan.merge.MergePlan;
import io.shardsmith.processor.plan.merge.Slice;
import io.shardsmith.processor.plan.merge.Slice.Count;
import io.shardsmith.processor.plan.merge.SortKey;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.RowCode;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes how a read's rows from several nodes are merged. */
record MergeCode(GeneratedNames names, StatementCode statement) {
  private static final ClassName MERGE = spi("Merge");
  private static final ClassName SORT_KEY = spi("SortKey");
  private static final ClassName PAGE_KEY = spi("PageKey");
  private static final ClassName SLICE = spi("Slice");
  private static final ClassName GROUPS = spi("Groups");
  private static final ClassName AGGREGATE = spi("Aggregate");
  private static final ClassName STEP = spi("Step");
  private static final ClassName LOOKUP = spi("Lookup");

  private static ClassName spi(String simpleName) {
    return ClassName.get("io.shardsmith.runtime.spi.merge", simpleName);
  }

  /** The call that follows {@code Select.of(...)} in the read's constant. */
  CodeBlock suffix(MergePlan merge) {
    // Gathered rows are spliced after all of the call's arguments, which a first pass finds.
    var _ = merge(merge);
    return chained("merged", List.of(merge(merge)));
  }

  private CodeBlock merge(MergePlan merge) {
    return switch (merge) {
      case MergePlan.Ordered(var sql, int width, var keys, var slice) ->
          join(
              call(
                  MERGE,
                  "ordered",
                  CodeBlock.of("$L,\n$L", statement.sql(sql), width),
                  keys,
                  MergeCode::sortKey),
              slice(slice));
      case MergePlan.Finished(var sql, var sources) ->
          call(MERGE, "finished", statement.sql(sql), sources, this::source);
      case MergePlan.Combined(var sql, var groups, var keys, var slice) ->
          join(
              call(MERGE, "combined", statement.sql(sql), List.of(groups), this::source),
              chained("sortedBy", keys.stream().map(MergeCode::sortKey).toList()),
              slice(slice));
      case MergePlan.Paged(var sql, var keys, var sources) ->
          join(
              call(MERGE, "paged", statement.sql(sql), keys, this::pageKey),
              chained("over", sources.stream().map(this::source).toList()));
      case MergePlan.Staged(var steps, var last) ->
          join(merge(last), chained("after", steps.stream().map(this::source).toList()));
      case MergePlan.CallerSorted(var own, int width, boolean outerJoin) ->
          join(
              merge(own),
              Calls.chained(
                  "sortedByCaller",
                  CodeBlock.of("($L, $L)", statement.position(new Piece.SortFields()), width)),
              CodeBlock.of(outerJoin ? ".overOuterJoin()" : ""));
      case MergePlan.PerDialect(var usual, var mariadb) ->
          join(merge(usual), chained("onMariaDb", List.of(merge(mariadb))));
    };
  }

  private static CodeBlock sortKey(SortKey key) {
    String nulls =
        switch (key.nulls()) {
          case DEFAULT -> "";
          case FIRST -> ".nullsFirst()";
          case LAST -> ".nullsLast()";
        };
    String direction = key.descending() ? "desc" : "asc";
    return CodeBlock.of(
        "$T.$L($L)$L$L", SORT_KEY, direction, key.column(), nulls, bytewise(key.bytewise()));
  }

  private static String bytewise(boolean bytewise) {
    return bytewise ? ".asBytewise()" : "";
  }

  private CodeBlock pageKey(MergePlan.PageKey key) {
    List<CodeBlock> arguments = List.of(sortKey(key.order()), statement.sql(key.expression()));
    return CodeBlock.of(
        "$T.of$L$L", PAGE_KEY, Calls.inline(arguments), key.nullable() ? ".asNullable()" : "");
  }

  private CodeBlock slice(Slice slice) {
    if (slice.limit().isEmpty() && slice.offset().isEmpty()) {
      return join();
    }
    CodeBlock limit =
        slice
            .limit()
            .map(rows -> CodeBlock.of("$T.limit($L)", SLICE, count(rows)))
            .orElse(CodeBlock.of("$T.ALL", SLICE));
    CodeBlock offset =
        slice.offset().map(rows -> CodeBlock.of(".skipping($L)", count(rows))).orElse(join());
    return Calls.chained("sliced", CodeBlock.of("($L$L)", limit, offset));
  }

  private CodeBlock count(Count count) {
    return switch (count) {
      case Count.Constant(long rows) -> CodeBlock.of("$T.rows($LL)", SLICE, String.valueOf(rows));
      case Count.Argument(var parameter) ->
          CodeBlock.of("$T.argument($L)", SLICE, statement.position(parameter));
      case Count.Computed(var select) ->
          CodeBlock.of("$T.computed($L)", SLICE, statement.sql(select));
    };
  }

  private CodeBlock source(Gathering source) {
    return switch (source) {
      case Gathering.Groups(var partial, var columns, _) ->
          join(
              call(GROUPS, "of", statement.sql(partial), columns, MergeCode::aggregate),
              route(source));
      case Gathering.Step step ->
          join(
              call(
                  STEP,
                  "of",
                  statement.sql(step.sql()),
                  List.of(step.width()),
                  width -> CodeBlock.of("$L", width)),
              chained("merged", step.merge().map(this::merge).stream().toList()),
              route(source),
              step.lookup()
                  .map(lookup -> Calls.chained("lookingUp", lookup(lookup)))
                  .orElse(join()));
    };
  }

  private CodeBlock route(Gathering source) {
    return source
        .route()
        .map(route -> Calls.chained("routedBy", CodeBlock.of("($L)", statement.position(route))))
        .orElse(join());
  }

  private static CodeBlock aggregate(Gathering.Aggregate column) {
    String witness = column.witness() == 0 ? "" : ".witnessedBy(" + column.witness() + ")";
    return CodeBlock.of(
        "$T.Kind.$L.of($L)$L$L",
        AGGREGATE,
        column.kind(),
        column.column(),
        bytewise(column.bytewise()),
        witness);
  }

  private CodeBlock lookup(Gathering.Lookup lookup) {
    CodeBlock target =
        switch (lookup.target()) {
          case Target.Keys(var table) -> CodeBlock.of("keys($T.GROUP", names.table(table));
          case Target.Terms(var index) -> CodeBlock.of("terms($T.INDEX", names.index(index));
          case Target.Values(var type) -> CodeBlock.of("values($L", RowCode.sqlType(type));
        };
    return CodeBlock.of(
        "($T.$L, $L, $L))",
        LOOKUP,
        target,
        lookup.step(),
        Calls.numbers(lookup.columns().stream()));
  }

  private static <T> CodeBlock call(
      ClassName type, String method, CodeBlock sql, List<T> rest, Function<T, CodeBlock> writer) {
    List<CodeBlock> arguments = Stream.concat(Stream.of(sql), rest.stream().map(writer)).toList();
    return CodeBlock.of("$T.$L$L", type, method, Calls.stacked(arguments));
  }

  /** A call that continues a chain, unless it would have no arguments. */
  private static CodeBlock chained(String method, List<CodeBlock> arguments) {
    return arguments.isEmpty() ? join() : Calls.chained(method, Calls.stacked(arguments));
  }

  private static CodeBlock join(CodeBlock... parts) {
    return CodeBlock.join(List.of(parts), "");
  }
}
