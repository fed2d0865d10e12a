package io.shardsmith.admin;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Decides which node should own which tokens. A range-placed group is always planned by {@link
 * #LEAST_MOVEMENT}, since the others suppose that rows are spread evenly over the tokens.
 *
 * @param parts its shards, slots, or virtual nodes for each node; 0 for least movement
 */
public record Planner(Kind kind, int parts) {
  /** The default. It evens the measured sizes. */
  public static final Planner LEAST_MOVEMENT = new Planner(Kind.LEAST_MOVEMENT, 0);

  private static final Pattern TYPED = Pattern.compile("([a-z-]+)(?::(\\d{1,9}))?");

  /** The algorithms. */
  public enum Kind {
    LEAST_MOVEMENT(0, 0),
    FIXED_SHARDS(480, 65_536),
    RING(256, 4_096),
    RENDEZVOUS(4_096, 65_536),
    JUMP(4_096, 65_536);

    private final int usualParts;
    private final int mostParts;

    Kind(int usualParts, int mostParts) {
      this.usualParts = usualParts;
      this.mostParts = mostParts;
    }

    private String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public Planner {
    if (kind == Kind.LEAST_MOVEMENT ? parts != 0 : parts < 1 || parts > kind.mostParts) {
      throw new IllegalArgumentException(
          kind == Kind.LEAST_MOVEMENT
              ? "the planner least-movement takes no number"
              : "the planner %s takes a number from 1 to %d"
                  .formatted(kind.word(), kind.mostParts));
    }
  }

  /** Reads a name with an optional number, such as {@code ring} or {@code fixed-shards:480}. */
  public static Planner parse(String text) {
    Matcher typed = TYPED.matcher(text.strip().toLowerCase(Locale.ROOT).replace('_', '-'));
    for (Kind kind : Kind.values()) {
      if (typed.matches() && typed.group(1).equals(kind.word())) {
        String parts = typed.group(2);
        return new Planner(kind, parts == null ? kind.usualParts : Integer.parseInt(parts));
      }
    }
    throw new IllegalArgumentException(
        "a planner is one of "
            + Stream.of(Kind.values())
                .map(kind -> new Planner(kind, kind.usualParts).toString())
                .collect(joining(", ")));
  }

  /** As {@link #parse} reads it. */
  @Override
  public String toString() {
    return kind.word() + (parts == 0 ? "" : ":" + parts);
  }
}
