package io.shardsmith.processor.write;

import com.palantir.javapoet.CodeBlock;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.UUID;

/** Puts users' text into generated source, where it stays text. */
public final class Literals {
  private static final int LINE_WIDTH = 80;

  /** A class file holds a constant of up to 65,535 bytes, and a char takes up to three. */
  private static final int MAX_CONSTANT = 20_000;

  private Literals() {}

  /** A constant key, as its stored value. */
  public static CodeBlock value(Object value) {
    return switch (value) {
      case Long number -> CodeBlock.of("$LL", number.toString());
      case Boolean truth -> CodeBlock.of("$L", truth);
      case String text -> string(text);
      case BigDecimal _ -> CodeBlock.of("new $T($S)", BigDecimal.class, value);
      case UUID _ -> CodeBlock.of("$T.fromString($S)", UUID.class, value);
      default -> CodeBlock.of("$T.parse($S)", value.getClass(), value);
    };
  }

  /** A string expression of any length, broken into lines between words. */
  public static CodeBlock string(String text) {
    if (text.length() > MAX_CONSTANT) {
      int middle = text.length() / 2;
      return CodeBlock.of(
          "($L)\n.concat($L)", string(text.substring(0, middle)), string(text.substring(middle)));
    }
    var lines = new StringJoiner("\n    + ");
    int start = 0;
    do {
      int end = endOfLine(text, start);
      lines.add(quoted(text.substring(start, end)));
      start = end;
    } while (start < text.length());
    return CodeBlock.of("$L", lines.toString());
  }

  /** Text for a Javadoc comment, to be passed as a {@code $L} argument. */
  public static String javadoc(String text) {
    var escaped = new StringBuilder();
    text.replace("\r\n", "\n")
        .codePoints()
        .forEach(c -> {
          boolean closes =
              c == '/' && !escaped.isEmpty() && escaped.charAt(escaped.length() - 1) == '*';
          if (closes || c > '~' || "<>&@\\{}".indexOf(c) >= 0) {
            escaped.append("&#").append(c).append(';');
          } else {
            escaped.append(c < ' ' && c != '\n' ? ' ' : (char) c);
          }
        });
    return escaped.toString();
  }

  private static int endOfLine(String text, int start) {
    int limit = Math.min(text.length(), start + LINE_WIDTH);
    int newline = text.indexOf('\n', start, limit);
    if (newline >= 0) {
      return newline + 1;
    }
    int space = text.substring(start, limit).lastIndexOf(' ');
    return limit == text.length() || space < 0 ? limit : start + space + 1;
  }

  /** In ASCII, so that the source means the same under any encoding. */
  private static String quoted(String text) {
    var literal = new StringBuilder(text.length() + 16).append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '"', '\\' -> literal.append('\\').append(c);
        case '\n' -> literal.append("\\n");
        case '\r' -> literal.append("\\r");
        case '\t' -> literal.append("\\t");
        default -> {
          if (c < ' ' || c > '~') {
            literal.append("\\u").append(HexFormat.of().toHexDigits(c));
          } else {
            literal.append(c);
          }
        }
      }
    }
    return literal.append('"').toString();
  }
}
