package io.shardsmith.processor.write.repository;

import com.palantir.javapoet.CodeBlock;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.Piece;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.write.RowCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes one method's SQL, and gives each argument that it needs a position. */
final class StatementCode {
  private static final int BYTES_PER_STATEMENT = 100;
  private static final int BYTES_PER_PIECE = 16;

  private final GeneratedNames names;
  private final Map<Argument, Integer> positions = new LinkedHashMap<>();
  private int bytes;

  /** What a call passes along with its statement. */
  sealed interface Argument {
    record Value(Parameter.Value parameter) implements Argument {}

    record Spliced(Piece piece) implements Argument {}

    /** The route of a part that a merge gathers. */
    record Routed(Route route) implements Argument {}
  }

  /** Text with its binds, then the position of the argument that is spliced in after it. */
  private record Run(String text, List<CodeBlock> binds, Optional<Integer> splice) {
    Run withoutText() {
      return new Run("", binds, splice);
    }
  }

  StatementCode(GeneratedNames names) {
    this.names = names;
  }

  int position(Parameter.Value parameter) {
    return position(new Argument.Value(parameter));
  }

  int position(Piece spliced) {
    return spliced instanceof Piece.Gathered(int slot)
        ? positions.size() + slot
        : position(new Argument.Spliced(spliced));
  }

  int position(Route route) {
    return position(new Argument.Routed(route));
  }

  /** The arguments of all that has been written, in order. */
  List<Argument> arguments() {
    return List.copyOf(positions.keySet());
  }

  /** About how much code all that has been written compiles to. */
  int bytes() {
    return bytes;
  }

  /** The expression for a runtime {@code Sql}. */
  CodeBlock sql(Template template) {
    bytes += BYTES_PER_STATEMENT;
    List<Run> postgresql = runs(template.in(Dialect.POSTGRESQL));
    if (template.isPortable()) {
      return chain(postgresql, postgresql, postgresql);
    }
    List<Run> mariadb = runs(template.in(Dialect.MARIADB));
    List<Run> h2 = runs(template.in(Dialect.H2));
    List<List<Run>> dialects = List.of(postgresql, mariadb, h2);
    if (dialects.stream()
            .map(runs -> runs.stream().map(Run::withoutText).toList())
            .distinct()
            .count()
        == 1) {
      return chain(postgresql, mariadb, h2);
    }
    List<CodeBlock> each = dialects.stream().map(runs -> chain(runs, runs, runs)).toList();
    return CodeBlock.of("$T.perDialect$L", Spi.SQL, Calls.stacked(each));
  }

  private int position(Argument argument) {
    return positions.computeIfAbsent(argument, _ -> positions.size());
  }

  private List<Run> runs(List<Piece> pieces) {
    bytes += BYTES_PER_PIECE * pieces.size();
    List<Run> runs = new ArrayList<>();
    var text = new StringBuilder();
    List<CodeBlock> binds = new ArrayList<>();
    for (Piece piece : pieces) {
      switch (piece) {
        case Piece.Text(String sql) -> text.append(sql);
        case Piece.Bind bind -> {
          text.append('?');
          binds.add(bind(bind));
        }
        case Piece.Token _ -> {
          text.append('?');
          binds.add(CodeBlock.of("$T.TOKEN", Spi.BIND));
        }
        case Piece.InList _,
            Piece.Condition _,
            Piece.Sort _,
            Piece.SortFields _,
            Piece.Gathered _,
            Piece.LockedKeys _ -> {
          int slot =
              piece instanceof Piece.LockedKeys ? afterAllArguments(pieces) : position(piece);
          runs.add(new Run(text.toString(), List.copyOf(binds), Optional.of(slot)));
          text.setLength(0);
          binds.clear();
        }
      }
    }
    if (!text.isEmpty()) {
      runs.add(new Run(text.toString(), binds, Optional.empty()));
    }
    return runs;
  }

  /** The position of the argument that the runtime adds to those of the call. */
  private int afterAllArguments(List<Piece> pieces) {
    for (Piece piece : pieces) {
      if (piece instanceof Piece.Bind bind) {
        position(bind.parameter());
      } else if (piece instanceof Piece.InList) {
        position(piece);
      }
    }
    return positions.size();
  }

  private CodeBlock bind(Piece.Bind bind) {
    CodeBlock type =
        bind.target()
            .map(target ->
                CodeBlock.of(
                    "$T.$N", names.table(target.table()), GeneratedNames.column(target.column())))
            .orElseGet(() -> RowCode.sqlType(bind.parameter().type()));
    String inferred = bind.inferred() && bind.target().isEmpty() ? ".asInferred()" : "";
    return CodeBlock.of("$T.bind($L, $L)$L", Spi.BIND, position(bind.parameter()), type, inferred);
  }

  private static CodeBlock chain(List<Run> postgresql, List<Run> mariadb, List<Run> h2) {
    CodeBlock.Builder code = CodeBlock.builder();
    for (int i = 0; i < postgresql.size(); i++) {
      Run run = postgresql.get(i);
      CodeBlock arguments = arguments(run.text(), run.binds());
      code.add(
          i == 0 ? CodeBlock.of("$T.of$L", Spi.SQL, arguments) : Calls.chained("then", arguments));
      addVariants(code, run.text(), mariadb.get(i).text(), h2.get(i).text());
      run.splice().ifPresent(at -> code.add(Calls.chained("splice", CodeBlock.of("($L)", at))));
    }
    return code.build();
  }

  private static void addVariants(CodeBlock.Builder code, String usual, String mariadb, String h2) {
    if (!mariadb.equals(usual)) {
      String method = mariadb.equals(h2) ? "elsewhere" : "onMariaDb";
      code.add(Calls.chained(method, arguments(mariadb, List.of())));
    }
    if (!h2.equals(usual) && !h2.equals(mariadb)) {
      code.add(Calls.chained("onH2", arguments(h2, List.of())));
    }
  }

  private static CodeBlock arguments(String text, List<CodeBlock> binds) {
    return Calls.stacked(Stream.concat(Stream.of(Literals.string(text)), binds.stream()).toList());
  }
}
