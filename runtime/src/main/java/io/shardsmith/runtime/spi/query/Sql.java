package io.shardsmith.runtime.spi.query;

import io.shardsmith.runtime.Dialect;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A statement for each dialect: text with its binds, and slots for what only a call knows.
 *
 * {@snippet :
 * Sql.of("select id from orders where customer_id ").splice(0).then(" limit ?", bind(1, INTEGER))
 * }
 */
public final class Sql {
  /** A part of a statement. */
  public sealed interface Piece {}

  /**
   * Text that is known at compile time, with a bind for each of its placeholders.
   *
   * @param marked the text as it was given, in which {@code {owned …}} marks the sharded tables
   */
  public record Text(String text, String marked, List<Bind> binds) implements Piece {
    Text(String marked, List<Bind> binds) {
      this(OwnedRows.plain(marked), marked, binds);
    }

    /**
     * The text for a node that also holds others' rows.
     *
     * @param offset where it starts in its statement, which keeps the names that it adds apart
     * @param isOwn gives the condition on a table, from its name in the statement
     */
    public String filtered(int offset, UnaryOperator<String> isOwn) {
      return OwnedRows.filtered(marked, offset, isOwn);
    }
  }

  /** The place of a {@link Fragment}, which is the argument at this position. */
  public record Slot(int argument) implements Piece {}

  private final List<Piece> postgresql;
  private final List<Piece> mariadb;
  private final List<Piece> h2;

  private Sql(List<Piece> postgresql, List<Piece> mariadb, List<Piece> h2) {
    this.postgresql = postgresql;
    this.mariadb = mariadb;
    this.h2 = h2;
  }

  public static Sql of(String text, Bind... binds) {
    List<Piece> pieces = List.of(new Text(text, List.of(binds)));
    return new Sql(pieces, pieces, pieces);
  }

  /** A statement whose binds or slots differ between the dialects. */
  public static Sql perDialect(Sql postgresql, Sql mariadb, Sql h2) {
    return new Sql(postgresql.postgresql, mariadb.mariadb, h2.h2);
  }

  /** Continues with the {@link Fragment} that is passed as this argument. */
  public Sql splice(int argument) {
    return followedBy(new Slot(argument));
  }

  /** Continues with more text. */
  public Sql then(String text, Bind... binds) {
    return followedBy(new Text(text, List.of(binds)));
  }

  /** Gives the latest text as MariaDB needs it, with the same binds. */
  public Sql onMariaDb(String text) {
    return new Sql(postgresql, withLastText(mariadb, text), h2);
  }

  /** Gives the latest text as H2 needs it, with the same binds. */
  public Sql onH2(String text) {
    return new Sql(postgresql, mariadb, withLastText(h2, text));
  }

  /** Gives the latest text as both MariaDB and H2 need it, with the same binds. */
  public Sql elsewhere(String text) {
    return onMariaDb(text).onH2(text);
  }

  public List<Piece> pieces(Dialect dialect) {
    return switch (dialect) {
      case POSTGRESQL -> postgresql;
      case MARIADB -> mariadb;
      case H2 -> h2;
    };
  }

  private Sql followedBy(Piece piece) {
    return new Sql(append(postgresql, piece), append(mariadb, piece), append(h2, piece));
  }

  private static List<Piece> withLastText(List<Piece> pieces, String text) {
    var last = (Text) pieces.getLast();
    return append(pieces.subList(0, pieces.size() - 1), new Text(text, last.binds()));
  }

  private static List<Piece> append(List<Piece> pieces, Piece piece) {
    Piece[] longer = pieces.toArray(new Piece[pieces.size() + 1]);
    longer[pieces.size()] = piece;
    return List.of(longer);
  }
}
