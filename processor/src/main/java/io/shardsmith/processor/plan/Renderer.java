package io.shardsmith.processor.plan;

import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Renders any part of a statement's text for a dialect: as it was written, but for its edits. */
public final class Renderer {
  /**
   * By position. An insertion comes before what starts at its place, and a span before its parts.
   */
  private static final Comparator<Span> TEXT_ORDER =
      Comparator.comparingInt(Span::start)
          .thenComparing(span -> span.end() > span.start())
          .thenComparing(Span::end, Comparator.reverseOrder());

  private final String sql;
  private final Span whole;
  private final NavigableMap<Span, Function<Dialect, List<Piece>>> edits =
      new TreeMap<>(TEXT_ORDER);

  Renderer(String sql, Span whole) {
    this.sql = sql;
    this.whole = whole;
  }

  /** Replaces a span, and any edit inside it. An empty one inserts, after earlier insertions. */
  void edit(Span span, Function<Dialect, List<Piece>> pieces) {
    edits.merge(
        span,
        pieces,
        (earlier, later) ->
            span.end() > span.start() ? later : d -> concat(earlier.apply(d), later.apply(d)));
  }

  void insert(int at, Piece... pieces) {
    edit(new Span(at, at), _ -> List.of(pieces));
  }

  void respell(Span span, Function<Dialect, String> text) {
    edit(span, dialect -> List.of(new Piece.Text(text.apply(dialect))));
  }

  /** The whole statement. */
  public Template template() {
    return Template.of(dialect -> render(whole, dialect, Map.of()));
  }

  /**
   * Renders a part of the statement.
   *
   * @param replacements what to write instead of some spans, and of all that is inside them
   */
  public List<Piece> render(Span part, Dialect dialect, Map<Span, List<Piece>> replacements) {
    var all =
        new TreeMap<>(
            edits.subMap(
                new Span(part.start(), part.start()),
                true,
                new Span(part.end(), part.end()),
                true));
    replacements.forEach((span, pieces) -> {
      var own = span.end() > span.start() ? null : all.get(span);
      all.put(span, d -> own == null ? pieces : concat(own.apply(d), pieces));
    });
    var pieces = new ArrayList<Piece>();
    int at = part.start();
    for (var edit : all.entrySet()) {
      Span span = edit.getKey();
      if (span.start() >= at && span.end() <= part.end()) {
        pieces.add(new Piece.Text(sql.substring(at, span.start())));
        pieces.addAll(edit.getValue().apply(dialect));
        at = span.end();
      }
    }
    pieces.add(new Piece.Text(sql.substring(at, part.end())));
    return joined(pieces);
  }

  /** The same pieces, with neighbouring texts as one and no empty text. */
  public static List<Piece> joined(List<Piece> pieces) {
    var joined = new ArrayList<Piece>();
    var text = new StringBuilder();
    for (Piece piece : pieces) {
      if (piece instanceof Piece.Text(String more)) {
        text.append(more);
      } else {
        flush(text, joined);
        joined.add(piece);
      }
    }
    flush(text, joined);
    return List.copyOf(joined);
  }

  private static void flush(StringBuilder text, List<Piece> pieces) {
    if (!text.isEmpty()) {
      pieces.add(new Piece.Text(text.toString()));
      text.setLength(0);
    }
  }

  private static List<Piece> concat(List<Piece> first, List<Piece> second) {
    var both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
