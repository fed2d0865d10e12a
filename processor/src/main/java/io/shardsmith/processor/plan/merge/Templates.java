package io.shardsmith.processor.plan.merge;

import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.plan.Edits;
import io.shardsmith.processor.plan.Piece;
import io.shardsmith.processor.plan.Renderer;
import io.shardsmith.processor.plan.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts statements together from text and from rendered parts of the user's SQL. */
final class Templates {
  private Templates() {}

  /** Each part is a {@code String}, a {@link Piece} or a {@link Template}. */
  static Template concat(Object... parts) {
    return Template.of(dialect -> {
      var pieces = new ArrayList<Piece>();
      for (Object part : parts) {
        switch (part) {
          case String text -> pieces.add(new Piece.Text(text));
          case Template template -> pieces.addAll(template.in(dialect));
          default -> pieces.add((Piece) part);
        }
      }
      return Renderer.joined(pieces);
    });
  }

  /** The parts with commas between them. */
  static Template list(List<Template> parts) {
    return join(", ", parts);
  }

  static Template join(String separator, List<Template> parts) {
    return concat(parts.stream().flatMap(part -> Stream.of(separator, part)).skip(1).toArray());
  }

  /** What {@code special} is on one dialect, and {@code usual} on the others. */
  static Template on(Dialect dialect, Template special, Template usual) {
    return Template.of(each -> (each == dialect ? special : usual).in(each));
  }

  /** A name, in quotes where it needs them. */
  static Template name(String name) {
    return text(dialect -> Edits.name(name, dialect));
  }

  static Template text(Function<Dialect, String> text) {
    return Template.of(dialect -> List.of(new Piece.Text(text.apply(dialect))));
  }

  /** What the runtime calls a column of gathered rows, counted from 1. */
  static String column(int position) {
    return "_c" + position;
  }

  /** The values as the columns {@code _c1} and on. */
  static Template numbered(List<Template> values) {
    return list(
        IntStream.range(0, values.size())
            .mapToObj(i -> concat(values.get(i), " as " + column(i + 1)))
            .toList());
  }
}
