package io.shardsmith.admin.move.dialect;

import static java.util.stream.Collectors.joining;

import io.shardsmith.runtime.placement.Range;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Some of a group's tokens, as ranges in order that do not touch. */
public record TokenSet(List<Span> spans) {
  /** Both ends are included. */
  public record Span(long first, long last) {}

  public static TokenSet of(Collection<Range<Integer>> ranges) {
    var spans = new ArrayList<Span>();
    for (var range : ranges.stream().sorted(Comparator.comparingLong(Range::first)).toList()) {
      Span last = spans.isEmpty() ? null : spans.getLast();
      if (last != null && (last.last == Long.MAX_VALUE || range.first() <= last.last + 1)) {
        spans.set(spans.size() - 1, new Span(last.first, Math.max(last.last, range.last())));
      } else {
        spans.add(new Span(range.first(), range.last()));
      }
    }
    return new TokenSet(List.copyOf(spans));
  }

  public boolean includes(TokenSet other) {
    var lastByFirst = new TreeMap<Long, Long>();
    spans.forEach(span -> lastByFirst.put(span.first, span.last));
    return other.spans.stream()
        .allMatch(span -> {
          Map.Entry<Long, Long> floor = lastByFirst.floorEntry(span.first);
          return floor != null && floor.getValue() >= span.last;
        });
  }

  /** A superset with at most so many spans, which closes the narrowest gaps. */
  TokenSet widenedTo(int most) {
    if (spans.size() <= most) {
      return this;
    }
    List<Integer> starts =
        IntStream.range(1, spans.size())
            .boxed()
            .sorted((one, other) -> Long.compareUnsigned(gapBefore(other), gapBefore(one)))
            .limit(most - 1L)
            .sorted()
            .toList();
    var wide = new ArrayList<Span>();
    int from = 0;
    for (int start : starts) {
      wide.add(new Span(spans.get(from).first, spans.get(start - 1).last));
      from = start;
    }
    wide.add(new Span(spans.get(from).first, spans.getLast().last));
    return new TokenSet(wide);
  }

  /** A condition in standard SQL, which is a binary search. */
  public String contains(String token) {
    return spans.isEmpty() ? "false" : search(token, spans);
  }

  /** The same for PostgreSQL, where one constant is far cheaper to plan than many. */
  String multirangeContains(String token) {
    if (spans.size() < 2) {
      return contains(token);
    }
    return spans.stream()
        .map(it -> "[" + it.first + "," + (it.last == Long.MAX_VALUE ? "" : it.last + 1) + ")")
        .collect(joining(",", token + " <@ '{", "}'::int8multirange"));
  }

  private long gapBefore(int position) {
    return spans.get(position).first - spans.get(position - 1).last;
  }

  private static String search(String token, List<Span> spans) {
    if (spans.size() == 1) {
      return token + " between " + spans.getFirst().first + " and " + spans.getFirst().last;
    }
    int middle = spans.size() / 2;
    return "case when %s < %s then %s else %s end"
        .formatted(
            token,
            spans.get(middle).first,
            search(token, spans.subList(0, middle)),
            search(token, spans.subList(middle, spans.size())));
  }
}
