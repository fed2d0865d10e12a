package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A place in a list of tokens. Lowering walks the parser's tree and the tokens side by side, so a
 * token that the tree does not account for stops it.
 */
final class Cursor {
  private final List<Token> tokens;
  private final Token end;
  private final SqlErrors errors;
  private final List<Identifier> identifiers = new ArrayList<>();
  private int position;

  Cursor(List<Token> tokens, SqlErrors errors) {
    this.tokens = tokens;
    this.errors = errors;
    int last = tokens.isEmpty() ? 0 : tokens.getLast().span().end();
    this.end = new Token(Token.Kind.END, "", new Span(last, last));
  }

  SqlErrors errors() {
    return errors;
  }

  Token peek() {
    return peek(0);
  }

  /** The token that many places ahead, or behind if the distance is negative. */
  Token peek(int distance) {
    int index = position + distance;
    return index >= 0 && index < tokens.size() ? tokens.get(index) : end;
  }

  boolean atEnd() {
    return position >= tokens.size();
  }

  /** Whether these words or symbols come next. */
  boolean at(String... texts) {
    for (int i = 0; i < texts.length; i++) {
      if (!peek(i).is(texts[i])) {
        return false;
      }
    }
    return true;
  }

  boolean accept(String... texts) {
    boolean found = at(texts);
    position += found ? texts.length : 0;
    return found;
  }

  void expect(String text) {
    if (!accept(text)) {
      throw unexpected();
    }
  }

  Token next() {
    if (atEnd()) {
      throw errors.syntax(end);
    }
    return tokens.get(position++);
  }

  Token next(Token.Kind kind) {
    if (peek().kind() != kind) {
      throw unexpected();
    }
    return next();
  }

  /** Reads the name of a table, a column or an alias, and remembers its place. */
  Identifier identifier() {
    if (!peek().isName()) {
      throw unexpected();
    }
    Token token = next();
    var name = new Identifier(token.text(), token.kind() == Token.Kind.QUOTED, token.span());
    identifiers.add(name);
    return name;
  }

  /** Reads {@code (a, b)}, if a parenthesis comes next. */
  List<Identifier> identifierList() {
    if (!accept("(")) {
      return List.of();
    }
    var names = new ArrayList<Identifier>();
    do {
      names.add(identifier());
    } while (accept(","));
    expect(")");
    return List.copyOf(names);
  }

  /** Reads an alias, if the tree has one here. */
  Optional<Identifier> alias(@Nullable Object parsed) {
    if (parsed == null) {
      return Optional.empty();
    }
    accept("as");
    return Optional.of(identifier());
  }

  List<Identifier> identifiersRead() {
    return List.copyOf(identifiers);
  }

  /** Lowers the nodes of a list, and reads the commas between them. */
  <N, T> List<T> commas(@Nullable List<? extends N> nodes, Function<N, T> lower) {
    var lowered = new ArrayList<T>();
    for (N node : nodes == null ? List.<N>of() : nodes) {
      if (!lowered.isEmpty()) {
        expect(",");
      }
      lowered.add(lower.apply(node));
    }
    return List.copyOf(lowered);
  }

  /** A part of the tree that the tokens say must be there. */
  <N> N required(@Nullable N node) {
    if (node == null) {
      throw unexpected();
    }
    return node;
  }

  int mark() {
    return position;
  }

  /** All that was read since a mark; if nothing was, the end of the token before it. */
  Span since(int mark) {
    int last = peek(-1).span().end();
    return new Span(mark == position ? last : tokens.get(mark).span().start(), last);
  }

  Refusal unexpected() {
    return atEnd() ? errors.syntax(end) : errors.notUnderstood(peek().span());
  }
}
