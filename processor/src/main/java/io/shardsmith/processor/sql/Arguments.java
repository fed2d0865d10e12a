package io.shardsmith.processor.sql;

import io.shardsmith.processor.sql.Token.Kind;
import java.util.List;
import java.util.Set;

/** The keywords that some functions have among their arguments, as commas or as nothing. */
final class Arguments {
  private static final Set<String> FRAME_UNITS = Set.of("rows", "range", "groups");
  private static final Set<String> FRAME_STARTS =
      Set.of("between", "unbounded", "current", "interval");
  private static final Set<String> FRAME_WORDS =
      Set.of(
          "between and unbounded preceding following current row exclude group ties no others interval"
              .split(" "));

  private Arguments() {}

  /** Reads what comes next inside the function's parentheses, if it is special there. */
  static boolean read(String function, Cursor in, List<Token> out) {
    boolean first = in.peek(-1).is("(");
    if (in.peek().isName() && in.peek(1).is("=>")) {
      return skip(in, 2);
    }
    return switch (function) {
      case "cast" -> in.at("as") && type(in, out);
      case "convert" ->
          (in.at(",") && in.peek(1).kind() == Kind.WORD && type(in, out))
              || (in.at("using") && in.peek(1).isName() && skip(in, 2));
      case "extract" -> first && in.peek(1).is("from") && isField(in.peek()) && skip(in, 2);
      case "substring", "substr", "overlay" -> comma(in, out, "from", "for", "placing");
      case "position" -> comma(in, out, "in");
      case "trim" -> (first && trimSide(in)) || comma(in, out, "from");
      case "timestampadd", "timestampdiff", "dateadd", "datediff", "date_trunc" ->
          first
              && TypeNames.isUnit(in.peek())
              && in.peek(1).is(",")
              && out.add(in.next().as(Kind.CONSTANT, ""));
      case "group_concat" -> in.at("separator") && in.peek(1).kind() == Kind.STRING && skip(in, 2);
      case "against" ->
          in.accept("in", "boolean", "mode")
              || in.accept("in", "natural", "language", "mode")
              || in.accept("with", "query", "expansion");
      case "json_object", "json_objectagg" ->
          Idioms.endsValue(in.peek(-1)) && comma(in, out, ":", "value");
      case "[" -> slice(in, out);
      case "over", "as" -> frame(in);
      default -> false;
    };
  }

  private static boolean isField(Token token) {
    return token.kind() == Kind.WORD || token.kind() == Kind.STRING;
  }

  private static boolean type(Cursor in, List<Token> out) {
    out.add(in.next().as(Kind.SYMBOL, ","));
    return out.add(TypeNames.read(in));
  }

  private static boolean trimSide(Cursor in) {
    boolean side = in.accept("leading") || in.accept("trailing") || in.accept("both");
    return in.accept("from") || side;
  }

  private static boolean slice(Cursor in, List<Token> out) {
    boolean openEnded = in.peek(-1).is("[") || in.peek(1).is("]");
    return openEnded ? in.accept(":") : comma(in, out, ":");
  }

  private static boolean frame(Cursor in) {
    Token second = in.peek(1);
    boolean starts =
        second.kind() == Kind.WORD ? FRAME_STARTS.contains(second.text()) : isConstant(second);
    if (in.peek().kind() != Kind.WORD || !FRAME_UNITS.contains(in.peek().text()) || !starts) {
      return false;
    }
    in.next();
    while (!in.at(")")) {
      Token token = in.peek();
      boolean frameWord = token.kind() == Kind.WORD && FRAME_WORDS.contains(token.text());
      if (!(frameWord || TypeNames.isUnit(token) || isConstant(token))) {
        throw in.unexpected();
      }
      in.next();
    }
    return true;
  }

  private static boolean isConstant(Token token) {
    return token.kind() == Kind.NUMBER
        || token.kind() == Kind.STRING
        || token.kind() == Kind.PARAMETER;
  }

  private static boolean comma(Cursor in, List<Token> out, String... separators) {
    for (String separator : separators) {
      if (in.at(separator)) {
        return out.add(in.next().as(Kind.SYMBOL, ","));
      }
    }
    return false;
  }

  private static boolean skip(Cursor in, int count) {
    for (int i = 0; i < count; i++) {
      in.next();
    }
    return true;
  }
}
