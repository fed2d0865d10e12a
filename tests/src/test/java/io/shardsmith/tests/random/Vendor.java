package io.shardsmith.tests.random;

import io.shardsmith.tests.Collation;
import io.shardsmith.tests.Engine;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.UUID;

/**
 * A database to test on, and how it spells types and values.
 *
 * @param collation that of every database in the test, the unsharded one too
 */
record Vendor(Engine engine, Collation collation) {
  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS").withZone(ZoneOffset.UTC);

  boolean isPostgres() {
    return engine == Engine.POSTGRESQL;
  }

  boolean isMariaDb() {
    return engine == Engine.MARIADB;
  }

  /** Whether different texts can be equal, so that a group may be shown by any one of them. */
  boolean foldsText() {
    return isMariaDb() && collation != Collation.BINARY;
  }

  String columnType(Type type) {
    return switch (type) {
      case SHORT -> "smallint";
      case INT -> "integer";
      case LONG -> "bigint";
      case DECIMAL, NUMBER -> "decimal(12, 2)";
      case DOUBLE -> "double precision";
      case TEXT -> "varchar(200)";
      case CODE, ENUM -> "varchar(200)" + spelt(" collate \"C\"", " collate utf8mb4_nopad_bin", "");
      case BOOLEAN -> "boolean";
      case UUID -> spelt("uuid", "binary(16)", "uuid");
      case BINARY -> spelt("bytea", "varbinary(200)", "varbinary(200)");
      case DATE -> "date";
      case TIME -> "time(6)";
      case TIMESTAMP -> isMariaDb() ? "datetime(6)" : "timestamp(6)";
      case INSTANT -> isMariaDb() ? "datetime(6)" : "timestamp(6) with time zone";
    };
  }

  String literal(Object value) {
    return switch (value) {
      case null -> "null";
      case String text -> "'" + text.replace("'", "''") + "'";
      case Tone tone -> literal(tone.name());
      case UUID id when isMariaDb() -> "x'" + id.toString().replace("-", "") + "'";
      case UUID id -> "cast('" + id + "' as uuid)";
      case byte[] bytes when isPostgres() ->
          "decode('" + HexFormat.of().formatHex(bytes) + "', 'hex')";
      case byte[] bytes -> "x'" + HexFormat.of().formatHex(bytes) + "'";
      case LocalDate date -> "date '" + date + "'";
      case LocalTime time -> "time '" + DateTimeFormatter.ISO_LOCAL_TIME.format(time) + "'";
      case LocalDateTime moment -> "timestamp '" + MOMENT.format(moment) + "'";
      case Instant instant when isMariaDb() -> "timestamp '" + MOMENT.format(instant) + "'";
      case Instant instant -> "timestamp with time zone '" + MOMENT.format(instant) + "+00'";
      default -> value.toString();
    };
  }

  private String spelt(String postgresql, String mariadb, String h2) {
    return switch (engine) {
      case POSTGRESQL -> postgresql;
      case MARIADB -> mariadb;
      case H2 -> h2;
    };
  }

  @Override
  public String toString() {
    return engine + "/" + collation;
  }
}
