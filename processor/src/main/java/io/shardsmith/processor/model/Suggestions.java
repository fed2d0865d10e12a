package io.shardsmith.processor.model;

import static java.util.Comparator.comparingInt;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Help for a name that does not exist. */
public final class Suggestions {
  private static final int MAX_LISTED = 20;
  private static final int MAX_EDITS = 3;

  private Suggestions() {}

  /**
   * Offers the near name if there is one, and lists the valid ones.
   *
   * @param plural what the choices are, such as {@code "columns of orders"}
   */
  public static String help(String name, Collection<String> choices, String plural) {
    if (choices.isEmpty()) {
      return "there are no " + plural;
    }
    List<String> listed = choices.stream().limit(MAX_LISTED).toList();
    int rest = choices.size() - listed.size();
    return nearest(name, choices).map(near -> "did you mean " + near + "? The ").orElse("the ")
        + plural
        + " are: "
        + String.join(", ", listed)
        + (rest > 0 ? ", and " + rest + " more" : "");
  }

  /** The choice that the name is most likely a slip for, if any is really near. */
  public static Optional<String> nearest(String name, Collection<String> choices) {
    String wanted = normalize(name);
    int allowed = Math.min(MAX_EDITS, (wanted.length() + 1) / 4);
    return choices.stream()
        .filter(choice -> Math.abs(normalize(choice).length() - wanted.length()) <= allowed)
        .min(comparingInt(choice -> edits(wanted, normalize(choice))))
        .filter(choice -> edits(wanted, normalize(choice)) <= allowed);
  }

  private static String normalize(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }

  /** The edit distance, with a swap of two neighbours as one edit. */
  private static int edits(String a, String b) {
    int[][] d = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          d[i][j] = i + j;
          continue;
        }
        int replaced = d[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        d[i][j] = Math.min(replaced, Math.min(d[i - 1][j], d[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          d[i][j] = Math.min(d[i][j], d[i - 2][j - 2] + 1);
        }
      }
    }
    return d[a.length()][b.length()];
  }
}
