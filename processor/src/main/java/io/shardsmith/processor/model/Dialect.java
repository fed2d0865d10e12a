package io.shardsmith.processor.model;

/** The databases that every statement is rendered for. */
public enum Dialect {
  POSTGRESQL("PostgreSQL", "\""),
  MARIADB("MariaDB", "`"),
  // H2 folds a name in backticks to its default case, so unquoted SQL still finds it.
  H2("H2", "`");

  private final String productName;
  private final String quote;

  Dialect(String productName, String quote) {
    this.productName = productName;
    this.quote = quote;
  }

  public String productName() {
    return productName;
  }

  /** The name as an identifier, even if it is a reserved word. */
  public String quote(String name) {
    return quote + name.replace(quote, quote + quote) + quote;
  }
}
