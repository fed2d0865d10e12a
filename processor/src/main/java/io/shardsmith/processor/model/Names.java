package io.shardsmith.processor.model;

import java.util.Locale;
import java.util.regex.Pattern;

/** How Java names become SQL names. */
public final class Names {
  private static final Pattern WORD_BOUNDARY =
      Pattern.compile("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");
  private static final Pattern WORD_START = Pattern.compile("(?:^_*|_+)([\\p{L}\\d])");

  private Names() {}

  /** A name as the user typed it, as the model keeps it. */
  public static String fold(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }

  /** {@code placedAt} is {@code placed_at}, and {@code rawHTMLBody} is {@code raw_html_body}. */
  public static String snakeCase(String javaName) {
    return WORD_BOUNDARY.matcher(javaName).replaceAll("_").toLowerCase(Locale.ROOT);
  }

  /** {@code placed_at} is {@code PlacedAt}. */
  public static String pascalCase(String sqlName) {
    return WORD_START.matcher(sqlName).replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
  }
}
