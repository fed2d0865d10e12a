package io.shardsmith.tests.random;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in the queries of puzzles.txt, which says how they are written. */
final class Puzzles {
  /** The group whose key is one integer. */
  static final int GROUP = 0;

  private static final Pattern BLANK = Pattern.compile("\\{(\\w+)}");
  private static final Pattern OUTPUT = Pattern.compile(" as ([cnt])\\d\\b");
  private static final Pattern INNERMOST_PARENTHESES = Pattern.compile("(?<!^)\\([^()]*\\)");
  private static final List<Puzzle> ALL = read();

  private record Puzzle(String section, String engines, String template) {}

  private Puzzles() {}

  static Select random(Draft draft) {
    String engine = draft.vendor.engine().name().substring(0, 1);
    Puzzle puzzle =
        draft.dice.pick(ALL.stream().filter(p -> p.engines().contains(engine)).toList());
    draft.miss(puzzle.section());
    Table a = draft.table(GROUP);
    Table b = draft.table(GROUP);
    Map<String, String> filled = new HashMap<>();
    String sql =
        BLANK
            .matcher(puzzle.template())
            .replaceAll(blank ->
                Matcher.quoteReplacement(
                    filled.computeIfAbsent(blank.group(1), name -> fill(name, draft, a, b))));
    return new Select(sql, outputs(puzzle.template()), List.of(), List.of());
  }

  private static String fill(String blank, Draft draft, Table a, Table b) {
    return switch (blank) {
      case "A" -> a.name();
      case "B" -> b.name();
      case "a" -> Table.names(a.key());
      case "b" -> Table.names(b.key());
      case "x" -> Expr.list(draft.key());
      case "y" -> Expr.list(draft.anotherKey(GROUP));
      case "list" -> draft.listParameter(a.key().getFirst().type()).sql();
      case "n" -> draft.value(Type.INT).sql();
      case "aim" ->
          draft.aim == Draft.Aim.ALL ? "1 = 1" : KeyConditions.on(draft, Source.of(a, "a"));
      default -> throw new IllegalArgumentException("No such blank: " + blank);
    };
  }

  private static List<Expr> outputs(String template) {
    String outermost = template;
    while (INNERMOST_PARENTHESES.matcher(outermost).find()) {
      outermost = INNERMOST_PARENTHESES.matcher(outermost).replaceAll("");
    }
    Map<String, Type> types = Map.of("c", Type.LONG, "n", Type.NUMBER, "t", Type.TEXT);
    return OUTPUT
        .matcher(outermost)
        .results()
        .map(output ->
            new Expr(output.group().substring(" as ".length()), types.get(output.group(1))))
        .toList();
  }

  private static List<Puzzle> read() {
    List<Puzzle> puzzles = new ArrayList<>();
    String section = "";
    try (InputStream in = Puzzles.class.getResourceAsStream("puzzles.txt")) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith("[")) {
          section = line.substring(1, line.length() - 1);
        } else if (!line.isBlank() && !line.startsWith("#")) {
          puzzles.add(new Puzzle(section, line.substring(0, 3), line.substring(4)));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return puzzles;
  }
}
