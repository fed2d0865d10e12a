package io.shardsmith.admin.analyze;

import io.shardsmith.admin.analyze.Entity.Component;
import io.shardsmith.admin.shape.ColumnShape;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Writes one component.
 *
 * @param longestIndexed the most characters that it may have, or 0 if it is in no index
 * @param boxed whether a primitive would take too many of a constructor's 255 slots
 */
record ComponentSource(Dialect dialect, Component component, int longestIndexed, boolean boxed) {
  /** The names that come back unchanged from their camel case. */
  private static final Pattern PLAIN = Pattern.compile("[a-z][a-z\\d]*(_[a-z][a-z\\d]+)*");

  String text(List<String> annotations) {
    var words = new ArrayList<String>();
    if (component.isId()) {
      words.add("@Id");
    }
    if (component.isKey()) {
      words.add("@ShardKey");
    }
    words.addAll(annotations);
    if (!attributes().isEmpty()) {
      words.add("@Column(" + String.join(", ", attributes()) + ")");
    }
    if (type() == SqlType.JSON) {
      words.add("@Json");
    }
    words.add(javaType());
    words.add(component.javaName());
    return String.join(" ", words);
  }

  /** On MariaDB, that is how Shardsmith stores a UUID. */
  static SqlType typeOf(Dialect dialect, ColumnShape form) {
    if (dialect == Dialect.MARIADB && form.typeName().equals("binary") && form.size() == 16) {
      return SqlType.UUID;
    }
    return form.type() == null ? SqlType.TEXT : form.type();
  }

  private SqlType type() {
    return typeOf(dialect, component.form());
  }

  private List<String> attributes() {
    ColumnShape form = component.form();
    var attributes = new ArrayList<String>();
    String sqlName = component.sqlName();
    if (!PLAIN.matcher(sqlName).matches()
        || !component.javaName().equalsIgnoreCase(sqlName.replace("_", ""))) {
      attributes.add("name = \"" + sqlName + "\"");
    }
    if (form.type() == null) {
      boolean isWhole =
          dialect == Dialect.POSTGRESQL && form.typeName().matches("[a-z_][a-z\\d_]*");
      if (isWhole && longestIndexed == 0) {
        attributes.add(dialect.name().toLowerCase(Locale.ROOT) + " = \"" + form.typeName() + "\"");
      }
    }
    if ((type() == SqlType.TEXT || type() == SqlType.BINARY) && length() > 0) {
      attributes.add("length = " + length());
    }
    if (type() == SqlType.DECIMAL
        && form.size() > 0
        && form.size() <= 65
        && form.scale() >= 0
        && form.scale() <= Math.min(38, form.size())) {
      attributes.add("precision = " + form.size() + ", scale = " + form.scale());
    }
    return attributes;
  }

  private int length() {
    ColumnShape form = component.form();
    // The size of MariaDB's text and blob is their type's, and nobody's choice.
    int declared =
        form.type() == null || form.typeName().matches(".*(text|blob)") ? 0 : form.size();
    if (longestIndexed == 0) {
      return declared;
    }
    return Math.min(declared == 0 ? Values.LONGEST : declared, longestIndexed);
  }

  private String javaType() {
    boolean primitive = !component.isNullable() && !boxed;
    String nullable = component.isNullable() ? "@Nullable " : "";
    return switch (type()) {
      case BINARY -> component.isNullable() ? "byte @Nullable []" : "byte[]";
      case BOOLEAN -> primitive ? "boolean" : nullable + "Boolean";
      case SMALLINT -> primitive ? "short" : nullable + "Short";
      case INTEGER -> primitive ? "int" : nullable + "Integer";
      case BIGINT -> primitive ? "long" : nullable + "Long";
      case REAL -> primitive ? "float" : nullable + "Float";
      case DOUBLE -> primitive ? "double" : nullable + "Double";
      case DECIMAL -> nullable + "BigDecimal";
      case TEXT, JSON -> nullable + "String";
      case UUID -> nullable + "UUID";
      case DATE -> nullable + "LocalDate";
      case TIME -> nullable + "LocalTime";
      case TIMESTAMP -> nullable + "LocalDateTime";
      case INSTANT -> nullable + "Instant";
    };
  }
}
