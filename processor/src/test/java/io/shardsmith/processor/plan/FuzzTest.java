package io.shardsmith.processor.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.ParsedSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Mutates the statements of the data files. Each mutant must be refused with a message, or be read
 * and sent whole. For a long run, set {@code -Dfuzz.rounds} and {@code -Dfuzz.seed}.
 */
class FuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 20_000);
  private static final long SEED = Long.getLong("fuzz.seed", 1);
  private static final Pattern PIECE = Pattern.compile("'[^']*'|:?\\w+|\\s+|.");
  private static final Pattern WORD = Pattern.compile("(?<![:\\w])[a-z_]\\w*");
  private static final List<String> NOISE =
      List.of(
          ";",
          "/",
          "\n\n\n",
          "\ngo\n",
          "'",
          "\"",
          "`",
          "--",
          "/*",
          "*/",
          "$$",
          "\\",
          "?",
          "(",
          ")",
          "[",
          "]",
          ":",
          "::",
          ".",
          ",",
          "\0",
          "\u00a0",
          "\ud83d",
          " or k = 9 ",
          " not ",
          " interval ",
          " case ",
          "");

  private final Random random = new Random(SEED);
  private final List<List<String>> corpus =
      Stream.of("routing.txt", "syntax.txt")
          .flatMap(name -> PlannerTest.statements(name).stream())
          .map(sql -> pieces(sql.replaceFirst("^@scatter ", "")))
          .toList();

  @Test
  @Timeout(value = 3600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void neverCrashesAndNeverCutsAStatementShort() {
    int planned = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String sql = mutant();
      try {
        planned += isPlannedWhole(sql, random.nextBoolean()) ? 1 : 0;
        Planner.planUnchecked(sql, Shop.PARAMETERS);
      } catch (RuntimeException | StackOverflowError | AssertionError e) {
        throw new AssertionError("seed " + SEED + ", round " + round + ": " + sql, e);
      }
    }
    assertThat(planned).as("mutants that compiled").isGreaterThan(ROUNDS / 20);
  }

  private static boolean isPlannedWhole(String sql, boolean mayScatter) {
    return switch (Shop.plan((mayScatter ? "@scatter " : "") + sql)) {
      case Outcome.Refused<Plan>(Finding error) -> {
        assertThat(error.render("Shop.find")).contains("help: ");
        yield false;
      }
      case Outcome.Planned<Plan>(Plan plan, _) -> {
        if (Stream.of("--", "/*", "$", "\\").noneMatch(sql::contains)) {
          requireWhole(sql, plan);
        }
        yield true;
      }
    };
  }

  /**
   * Checks against a much simpler reading of the text, which comments and escapes would confuse.
   */
  private static void requireWhole(String sql, Plan plan) {
    ParsedSql parsed = ParsedSql.parse(sql);
    assertThat(sql.substring(parsed.statement().span().end())).matches("[;\\s]*");

    String code = sql.replaceAll("'[^']*'|\"[^\"]*\"|`[^`]*`", " ").toLowerCase(Locale.ROOT);
    long orsInText =
        Pattern.compile("(?<![\\w.:])(?<!\\.\\s{1,9})or\\b(?!\\s*\\.)")
            .matcher(code)
            .results()
            .count();
    long orsInTree =
        parsed.statement().descendants(Expr.Or.class).stream()
            .mapToLong(or -> or.operands().size() - 1)
            .sum();
    boolean orIsAName = code.matches("(?s).*(::|collate|as|\\()\\s*or\\b.*|.*\\bor\\s*=>.*");
    assertThat(orsInTree == orsInText || orIsAName).as("every OR is in the tree").isTrue();

    Optional<Template> targets =
        plan.capture()
            .filter(Capture.LockedKeys.class::isInstance)
            .map(c -> ((Capture.LockedKeys) c).targets());
    String sent =
        Stream.concat(targets.stream(), Stream.of(plan.sql()))
            .flatMap(template -> template.in(Dialect.POSTGRESQL).stream())
            .map(
                piece -> piece instanceof Piece.Text(String text) ? text : " not in any all lower ")
            .collect(joining(" "))
            .replace(Column.foldedName(""), " lower ");
    assertThat(words(sent)).containsAll(words(code.replaceAll(":\\w+\\.\\w+", "")));
  }

  private static List<String> words(String sql) {
    return WORD.matcher(sql.toLowerCase(Locale.ROOT)).results().map(MatchResult::group).toList();
  }

  private String mutant() {
    var pieces = new ArrayList<>(any(corpus));
    for (int edits = 1 + random.nextInt(3); edits > 0 && !pieces.isEmpty(); edits--) {
      int at = random.nextInt(pieces.size());
      List<String> range = pieces.subList(at, Math.min(pieces.size(), at + 1 + random.nextInt(8)));
      switch (random.nextInt(7)) {
        case 0 -> pieces.add(at, any(NOISE));
        case 1 -> pieces.set(at, any(any(corpus)));
        case 2 -> range.clear();
        case 3 -> range.addAll(List.copyOf(range));
        case 4 -> pieces.addAll(at, slice(any(corpus)));
        case 5 -> pieces.set(at, "(" + String.join("", any(corpus)) + ")");
        default ->
            pieces.replaceAll(
                piece -> piece.length() == 1 && random.nextInt(8) == 0 ? similar(piece) : piece);
      }
    }
    return String.join("", pieces);
  }

  private String similar(String piece) {
    return Stream.of("abc", "knm", "=<>")
        .filter(kind -> kind.contains(piece))
        .map(kind -> String.valueOf(kind.charAt(random.nextInt(kind.length()))))
        .findFirst()
        .orElse(piece);
  }

  private List<String> slice(List<String> pieces) {
    int from = random.nextInt(pieces.size());
    return pieces.subList(from, random.nextInt(from, pieces.size()) + 1);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> pieces(String sql) {
    return PIECE.matcher(sql).results().map(MatchResult::group).toList();
  }
}
