package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;

/**
 * A unit of SQL text.
 *
 * @param text a string's value, a parameter's path, or else the token unquoted and in lower case
 */
record Token(Kind kind, String text, Span span) {

  enum Kind {
    /** A bare name, or a keyword that has not been recognised yet. */
    WORD,
    QUOTED,
    /** One or more words with a meaning in the grammar. */
    KEYWORD,
    STRING,
    NUMBER,
    /** Any other constant, or the name of a type. */
    CONSTANT,
    PARAMETER,
    /** Punctuation, a comparison or a star. */
    SYMBOL,
    /** An operator between two values. */
    INFIX,
    /** An operator before a value. */
    PREFIX,
    END
  }

  /** Whether this is the given word, keyword, symbol or operator. */
  boolean is(String expected) {
    return switch (kind) {
      case WORD, KEYWORD, SYMBOL, INFIX, PREFIX -> text.equals(expected);
      case QUOTED, STRING, NUMBER, CONSTANT, PARAMETER, END -> false;
    };
  }

  boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED;
  }

  /** What the grammar should see in this token's place. */
  Token as(Kind newKind, String newText) {
    return new Token(newKind, newText, span);
  }

  /** A token that the text implies at the end of this one. */
  Token followedBy(Kind newKind, String newText) {
    return new Token(newKind, newText, new Span(span.end(), span.end()));
  }
}
