package io.shardsmith.processor.write.repository;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.Capture;
import io.shardsmith.processor.plan.Piece;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.plan.merge.MergePlan;
import io.shardsmith.processor.plan.method.Inputs;
import io.shardsmith.processor.plan.method.MethodPlan;
import io.shardsmith.processor.plan.method.Operation;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.write.RowCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes one method's statement constant, and the route and arguments that it is run with. */
final class CallCode {
  private static final int BYTES_PER_ALIAS = 16;

  private final GeneratedNames names;
  private final ClassMembers members;
  private final MethodPlan method;
  private final Inputs inputs;
  private final Variables variables;
  private final StatementCode statement;
  private final ValueCode values;

  CallCode(
      GeneratedNames names,
      ClassMembers members,
      MethodPlan method,
      Inputs inputs,
      Variables variables) {
    this.names = names;
    this.members = members;
    this.method = method;
    this.inputs = inputs;
    this.variables = variables;
    this.statement = new StatementCode(names);
    this.values = new ValueCode(names, inputs, variables);
  }

  /** Adds the constant of a read, and returns it. */
  CodeBlock select(
      Template sql,
      TypeName row,
      CodeBlock mapper,
      Set<Plan.Flag> flags,
      Optional<MergePlan> merge) {
    CodeBlock.Builder code =
        CodeBlock.builder()
            .add(
                "$T.of$L", Spi.SELECT, Calls.stacked(List.of(label(), statement.sql(sql), mapper)));
    addFlag(code, flags, Plan.Flag.READS_REPLICATED, "readingReplicated");
    addFlag(code, flags, Plan.Flag.EMPTY_WITHOUT_KEYS, "needingRows");
    merge.ifPresent(plan -> code.add(new MergeCode(names, statement).suffix(plan)));
    if (method.operation() instanceof Operation.Checked query) {
      query.staleness().map(CallCode::fromReplica).ifPresent(code::add);
    }
    TypeName type = ParameterizedTypeName.get(Spi.SELECT, row.box());
    return members.constant(type, method.name(), code.build(), statement.bytes());
  }

  /** Adds the constant of a write, and returns it. */
  CodeBlock change(Template sql, Table target, Set<Plan.Flag> flags, Optional<Capture> capture) {
    // The targets come first, so that all of the call's arguments have their positions.
    Optional<CodeBlock> captured = capture.map(this::capture);
    CodeBlock table = CodeBlock.of("$T.TABLE", names.table(target));
    CodeBlock.Builder code =
        CodeBlock.builder()
            .add("$T.of$L", Spi.CHANGE, Calls.stacked(List.of(label(), table, statement.sql(sql))));
    addFlag(code, flags, Plan.Flag.READS_REPLICATED, "readingReplicated");
    captured.ifPresent(code::add);
    List<CodeBlock> logged =
        capture.stream()
            .flatMap(rows -> rows.logged().stream())
            .map(
                column -> CodeBlock.of("$T.$N", names.table(target), GeneratedNames.column(column)))
            .toList();
    if (!logged.isEmpty()) {
      code.add(Calls.chained("logging", Calls.inline(logged)));
    }
    return members.constant(Spi.CHANGE, method.name(), code.build(), statement.bytes());
  }

  private static CodeBlock fromReplica(Operation.Staleness staleness) {
    return Calls.chained(
        "fromReplica",
        CodeBlock.of(
            "($T.parse($S), $L, $T.parse($S))",
            Duration.class,
            staleness.bound(),
            staleness.ownWrites(),
            Duration.class,
            staleness.hedgeAfter()));
  }

  private CodeBlock capture(Capture capture) {
    return switch (capture) {
      case Capture.ReturnedKeys _ -> Calls.chained("returningKeys", CodeBlock.of("()"));
      case Capture.LockedKeys(Template targets, _) ->
          Calls.chained("lockingFirst", Calls.stacked(List.of(statement.sql(targets))));
    };
  }

  /** What follows the constant in a call: the route, a page's request, then the arguments. */
  List<CodeBlock> routeAndArguments(Route route, List<Plan.UsedTable> tables) {
    List<CodeBlock> code = new ArrayList<>();
    var routes = new RouteCode(names, values, statement);
    code.add(variables.local("route", routes.of(route)));
    inputs.page().ifPresent(request -> code.add(variables.required(request)));
    Optional<CodeBlock> scope = inputs.condition().or(inputs::sort).map(_ -> scope(tables));
    for (StatementCode.Argument argument : statement.arguments()) {
      code.add(
          switch (argument) {
            case StatementCode.Argument.Value(var parameter) -> values.scalar(parameter);
            case StatementCode.Argument.Routed(var part) -> routes.of(part);
            case StatementCode.Argument.Spliced(Piece.InList list) -> inList(list);
            case StatementCode.Argument.Spliced(Piece piece) -> dynamic(piece, scope.orElseThrow());
          });
    }
    return code;
  }

  CodeBlock label() {
    return Literals.string(method.label());
  }

  private CodeBlock inList(Piece.InList list) {
    List<CodeBlock> arguments = new ArrayList<>(List.of(values.members(list.collection())));
    list.collection().types().forEach(type -> arguments.add(RowCode.sqlType(type)));
    return CodeBlock.of(
        "$T.$L($L)$L",
        Spi.IN_LIST,
        list.negated() ? "notIn" : "in",
        CodeBlock.join(arguments, ", "),
        list.inferred() ? ".asInferred()" : "");
  }

  private CodeBlock dynamic(Piece piece, CodeBlock scope) {
    if (piece instanceof Piece.SortFields) {
      return CodeBlock.of(
          "$L.sortFields($L)", scope, variables.required(inputs.sort().orElseThrow()));
    }
    if (piece instanceof Piece.Sort(String before, String after)) {
      CodeBlock fields = variables.required(inputs.sort().orElseThrow());
      return CodeBlock.of("$L.sort($S, $S, $L)", scope, before, after, fields);
    }
    return CodeBlock.of(
        "$L.condition($L)", scope, variables.required(inputs.condition().orElseThrow()));
  }

  /** Adds the constant that says which tables a caller's condition and sort may name. */
  private CodeBlock scope(List<Plan.UsedTable> tables) {
    CodeBlock.Builder code = CodeBlock.builder().add("$T.of($L)", Spi.QUERY_SCOPE, label());
    int bytes = BYTES_PER_ALIAS;
    for (Plan.UsedTable used : tables) {
      for (String alias : used.aliases()) {
        CodeBlock arguments =
            CodeBlock.of("($T.TABLE, $L)", names.table(used.table()), Literals.string(alias));
        code.add(Calls.chained("with", arguments));
        bytes += BYTES_PER_ALIAS;
      }
    }
    return members.constant(Spi.QUERY_SCOPE, method.name() + "Scope", code.build(), bytes);
  }

  private static void addFlag(
      CodeBlock.Builder code, Set<Plan.Flag> flags, Plan.Flag flag, String method) {
    if (flags.contains(flag)) {
      code.add(Calls.chained(method, CodeBlock.of("()")));
    }
  }
}
