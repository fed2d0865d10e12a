package io.shardsmith.processor.sql;

import java.util.Arrays;
import java.util.List;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;

/**
 * Has JSqlParser parse a statement's skeleton: one line without comments, in which every name is
 * {@code x}, every constant is {@code 1} and every operator between values is {@code ||}. Nothing
 * in it can end the statement early, or swallow an {@code and}. The parser runs on the calling
 * thread.
 */
final class Skeleton {
  private final List<Token> tokens;
  private final SqlErrors errors;
  private final StringBuilder text = new StringBuilder();
  private final int[] starts;

  Skeleton(List<Token> tokens, SqlErrors errors) {
    this.tokens = tokens;
    this.errors = errors;
    this.starts = new int[tokens.size()];
    boolean awaitsUsing = false;
    for (int i = 0; i < starts.length; i++) {
      Token token = tokens.get(i);
      starts[i] = text.length();
      if (awaitsUsing && token.is("using")) {
        // The parser reads joins after a delete's comma, but not after its using.
        text.append(", ");
      } else if (i > 0
          && tokens.get(i - 1).kind() == Token.Kind.KEYWORD
          && tokens.get(i - 1).is("escape")) {
        // Any other escape would swallow a following and.
        text.append("'x' ");
      } else {
        text.append(standIn(token)).append(' ');
      }
      awaitsUsing = token.is("delete from") || (awaitsUsing && (token.isName() || token.is("as")));
    }
  }

  net.sf.jsqlparser.statement.Statement parse() {
    var parser =
        new CCJSqlParser(new StringProvider(text.toString())).withAllowComplexParsing(true);
    net.sf.jsqlparser.statement.Statement statement;
    try {
      statement = parser.SingleStatement();
    } catch (ParseException e) {
      throw syntaxError(parser.getToken(1));
    } catch (RuntimeException e) {
      // Its actions trust shapes that its grammar does not enforce.
      throw syntaxError(parser.getToken(0));
    }
    if (parser.getToken(1).kind != CCJSqlParserConstants.EOF) {
      throw syntaxError(parser.getToken(1));
    }
    return statement;
  }

  private Refusal syntaxError(net.sf.jsqlparser.parser.Token parsed) {
    if (parsed.kind == CCJSqlParserConstants.EOF) {
      return errors.syntax(tokens.getLast().followedBy(Token.Kind.END, ""));
    }
    int found = Arrays.binarySearch(starts, parsed.beginColumn - 1);
    return errors.syntax(tokens.get(Math.max(0, found >= 0 ? found : -found - 2)));
  }

  private static String standIn(Token token) {
    return switch (token.kind()) {
      case WORD, QUOTED -> "x";
      case STRING, NUMBER, CONSTANT, PARAMETER -> "1";
      case INFIX -> "||";
      case PREFIX, END -> "";
      case SYMBOL -> token.text();
      case KEYWORD ->
          switch (token.text()) {
            case "null", "true", "false", "default" -> "1";
            case "select all" -> "select";
            case "lock in share mode" -> "for share";
            case "ilike", "similar to", "not like", "not ilike", "not similar to" -> "like";
            case "is not null", "is true", "is not true", "is false", "is not false" -> "is null";
            case "is unknown", "is not unknown", "isnull", "notnull" -> "is null";
            default -> token.text();
          };
    };
  }
}
