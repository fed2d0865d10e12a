package io.shardsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.ValueType;
import java.util.UUID;

/** Writes the expressions that read users' values from the runtime's {@code Row}. */
public final class RowCode {
  private static final ClassName SQL_TYPE = TypeNames.schema("SqlType");

  private final ConversionCode conversions;

  public RowCode(GeneratedNames names) {
    this.conversions = new ConversionCode(names);
  }

  /** The runtime's constant for a type. */
  public static CodeBlock sqlType(SqlType type) {
    return CodeBlock.of("$T.$L", SQL_TYPE, type.name());
  }

  /**
   * The value of one column.
   *
   * @param position counted from 1
   * @param nullable whether SQL null gives null; otherwise it throws
   */
  public CodeBlock read(ValueType type, CodeBlock row, int position, boolean nullable) {
    return read(type, row, CodeBlock.of("$L", position), nullable);
  }

  /** The value of a column whose position is known only at run time. */
  public CodeBlock read(ValueType type, CodeBlock row, CodeBlock position, boolean nullable) {
    String getter = getter(type.sqlType()) + (nullable ? "OrNull" : "");
    return conversions.fromStored(type, CodeBlock.of("$L.$L($L)", row, getter, position), nullable);
  }

  private static String getter(SqlType type) {
    return switch (type) {
      case BOOLEAN -> "getBoolean";
      case SMALLINT -> "getShort";
      case INTEGER -> "getInt";
      case BIGINT -> "getLong";
      case REAL -> "getFloat";
      case DOUBLE -> "getDouble";
      case DECIMAL -> "getDecimal";
      case TEXT, JSON -> "getString";
      case BINARY -> "getBytes";
      case UUID -> "getUuid";
      case DATE -> "getDate";
      case TIME -> "getTime";
      case TIMESTAMP -> "getTimestamp";
      case INSTANT -> "getInstant";
    };
  }
}
