package io.shardsmith.runtime.spi.merge;

/**
 * A column of a whole group.
 *
 * @param column the column of the nodes' results that it is made from, counted from 1
 * @param bytewise as for {@link SortKey}
 * @param witness a column that is true if this text is equal only where its bytes are, or 0
 */
public record Aggregate(Kind kind, int column, boolean bytewise, int witness) {
  /** What the nodes' column holds, and so how its values combine. */
  public enum Kind {
    /** A value that the query groups by. */
    KEY,
    COUNT,
    SUM,
    /** A sum. The next column is the count, and the one after has the type of the average. */
    AVG,
    MIN,
    MAX,
    BOOL_AND,
    BOOL_OR,
    /** In this and the kinds below, the column is a value that the nodes also grouped by. */
    COUNT_DISTINCT,
    SUM_DISTINCT,
    AVG_DISTINCT;

    /** This kind of aggregate, made from a column of the nodes' results. */
    public Aggregate of(int column) {
      return new Aggregate(this, column, false, 0);
    }
  }

  public Aggregate asBytewise() {
    return new Aggregate(kind, column, true, witness);
  }

  public Aggregate witnessedBy(int witness) {
    return new Aggregate(kind, column, bytewise, witness);
  }
}
