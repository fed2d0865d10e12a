package io.shardsmith.processor.write.repository;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.plan.method.Container;
import io.shardsmith.processor.plan.method.MethodPlan;
import io.shardsmith.processor.plan.method.Operation;
import io.shardsmith.processor.plan.method.Reply;
import io.shardsmith.processor.plan.result.Mapping;
import io.shardsmith.processor.write.TypeNames;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes the statement that runs a method's SQL and returns its result. */
final class QueryCode {
  private static final CodeBlock SHARDS = CodeBlock.of(ClassMembers.SHARDS);
  private static final CodeBlock IGNORE_ROW = CodeBlock.of("_ -> true");

  /** Nothing is known of SQL that was not read. */
  private static final Set<Plan.Flag> UNCHECKED = Set.of(Plan.Flag.READS_REPLICATED);

  private final MethodPlan method;
  private final MapperCode mappers;
  private final CallCode call;

  QueryCode(MethodPlan method, MapperCode mappers, CallCode call) {
    this.method = method;
    this.mappers = mappers;
    this.call = call;
  }

  /** The statement that makes a method's result from a number of changed rows. */
  static CodeBlock count(Reply.Count reply, CodeBlock count) {
    return switch (reply) {
      case VOID -> CodeBlock.of("$L;\n", count);
      case INT -> CodeBlock.of("return $T.toIntExact($L);\n", Math.class, count);
      case LONG -> CodeBlock.of("return $L;\n", count);
      case BOOLEAN -> CodeBlock.of("return $L > 0;\n", count);
    };
  }

  /**
   * The statement for checked SQL.
   *
   * @param cache the field that holds the method's cache
   */
  CodeBlock checked(Operation.Checked query, Optional<String> cache) {
    Plan plan = query.plan();
    if (plan.kind() != Plan.Kind.SELECT) {
      CodeBlock change =
          call.change(plan.sql(), plan.target().orElseThrow(), plan.flags(), plan.capture());
      return write(change, plan.route(), query.reply());
    }
    if (!(query.reply() instanceof Reply.Rows rows)) {
      return CodeBlock.of("$L;\n", read(SHARDS, "list", plan, TypeName.BOOLEAN, IGNORE_ROW));
    }
    CodeBlock result =
        cache.isPresent() || rows.mapping().hasChildren()
            ? readLater(cache.map(field -> CodeBlock.of("$N", field)).orElse(SHARDS), plan, rows)
            : readAtOnce(plan, rows);
    return rows.partial()
        ? CodeBlock.of("return $L.partial(() -> $L);\n", SHARDS, result)
        : CodeBlock.of("return $L;\n", result);
  }

  /** It runs as a write, since it may be one. Only a stream, which cannot be, runs as a read. */
  CodeBlock unchecked(Operation.Unchecked query) {
    Template sql = query.plan().sql();
    if (query.reply() instanceof Reply.Rows(Container container, Mapping mapping, _)
        && container == Container.STREAM) {
      CodeBlock mapper = mappers.lambda(mapping);
      CodeBlock select =
          call.select(sql, TypeNames.of(mapping.type()), mapper, UNCHECKED, Optional.empty());
      return CodeBlock.of(
          "return $L;\n", run(SHARDS, "stream", List.of(select), query.route(), List.of()));
    }
    return write(
        CodeBlock.of(
            "$L.unchecked()", call.change(sql, query.route().table(), UNCHECKED, Optional.empty())),
        query.route(),
        query.reply());
  }

  private CodeBlock write(CodeBlock change, Route route, Reply reply) {
    if (reply instanceof Reply.Count count) {
      return count(count, run(SHARDS, "change", List.of(change), route, List.of()));
    }
    if (!(reply instanceof Reply.Rows(Container container, Mapping mapping, _))) {
      return CodeBlock.of("$L;\n", returning(change, IGNORE_ROW, route));
    }
    CodeBlock list =
        mapping.hasChildren()
            ? mapped(returning(change, mappers.copier(mapping, method.name()), route), mapping)
            : returning(change, mappers.reference(mapping), route);
    return CodeBlock.of("return $L;\n", shaped(container, list));
  }

  private CodeBlock returning(CodeBlock change, CodeBlock mapper, Route route) {
    return run(SHARDS, "returning", List.of(change, mapper), route, List.of());
  }

  private CodeBlock readAtOnce(Plan plan, Reply.Rows rows) {
    String runner =
        switch (rows.container()) {
          case BARE -> "one";
          case OPTIONAL -> "optional";
          case LIST, SET -> "list";
          case STREAM -> "stream";
          case PAGE -> "page";
        };
    Mapping mapping = rows.mapping();
    CodeBlock result =
        read(SHARDS, runner, plan, TypeNames.of(mapping.type()), mappers.lambda(mapping));
    return rows.container() == Container.SET ? shaped(Container.SET, result) : result;
  }

  /** Copies the rows first, to group them or to share them, and maps them afterwards. */
  private CodeBlock readLater(CodeBlock source, Plan plan, Reply.Rows rows) {
    CodeBlock copier = mappers.copier(rows.mapping(), method.name());
    if (rows.container() == Container.PAGE) {
      CodeBlock page = read(source, "page", plan, Spi.STORED_ROW, copier);
      List<CodeBlock> arguments = List.of(call.label(), page, mappers.reference(rows.mapping()));
      return CodeBlock.of("$T.each$L", Spi.ROW_GROUP, Calls.inline(arguments));
    }
    CodeBlock list = read(source, "list", plan, Spi.STORED_ROW, copier);
    return shaped(rows.container(), mapped(list, rows.mapping()));
  }

  private CodeBlock mapped(CodeBlock storedRows, Mapping mapping) {
    CodeBlock group = CodeBlock.of("$T.of($L,$W$L)$Z", Spi.ROW_GROUP, call.label(), storedRows);
    return mappers.each(group, mapping);
  }

  private CodeBlock shaped(Container container, CodeBlock list) {
    return switch (container) {
      case BARE -> CodeBlock.of("$T.one($L,$W$L)", Spi.RESULTS, call.label(), list);
      case OPTIONAL -> CodeBlock.of("$T.optional($L,$W$L)", Spi.RESULTS, call.label(), list);
      case SET -> CodeBlock.of("new $T<>($L)", LinkedHashSet.class, list);
      case LIST -> list;
      case STREAM, PAGE -> throw new IllegalArgumentException("no list makes a " + container);
    };
  }

  private CodeBlock read(
      CodeBlock source, String runner, Plan plan, TypeName row, CodeBlock mapper) {
    CodeBlock select = call.select(plan.sql(), row, mapper, plan.flags(), plan.merge());
    return run(source, runner, List.of(select), plan.route(), plan.tables());
  }

  private CodeBlock run(
      CodeBlock source,
      String runner,
      List<CodeBlock> first,
      Route route,
      List<Plan.UsedTable> tables) {
    List<CodeBlock> arguments = new ArrayList<>(first);
    arguments.addAll(call.routeAndArguments(route, tables));
    return CodeBlock.of("$L.$L$L", source, runner, Calls.inline(arguments));
  }
}
