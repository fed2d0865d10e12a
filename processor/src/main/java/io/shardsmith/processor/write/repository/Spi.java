package io.shardsmith.processor.write.repository;

import com.palantir.javapoet.ClassName;
import io.shardsmith.processor.write.TypeNames;

/** The runtime's types that repositories use. */
final class Spi {
  static final ClassName SHARDS = TypeNames.query("Shards");
  static final ClassName SELECT = TypeNames.query("Select");
  static final ClassName CHANGE = TypeNames.query("Change");
  static final ClassName WRITE = TypeNames.query("Write");
  static final ClassName SQL = TypeNames.query("Sql");
  static final ClassName BIND = TypeNames.query("Bind");
  static final ClassName IN_LIST = TypeNames.query("InList");
  static final ClassName ROUTE = TypeNames.query("Route");
  static final ClassName ROW = TypeNames.query("Row");
  static final ClassName RESULTS = TypeNames.query("Results");
  static final ClassName CONVERSIONS = TypeNames.spi("Conversions");
  static final ClassName STORED_ROW = result("StoredRow");
  static final ClassName ROW_GROUP = result("RowGroup");
  static final ClassName QUERY_CACHE = result("QueryCache");
  static final ClassName QUERY_SCOPE = ClassName.get("io.shardsmith.jooq", "QueryScope");

  private Spi() {}

  private static ClassName result(String simpleName) {
    return ClassName.get("io.shardsmith.runtime.spi.result", simpleName);
  }
}
