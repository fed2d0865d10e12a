package io.shardsmith.processor.read.entity;

import io.shardsmith.annotations.Json;
import io.shardsmith.processor.check.schema.EntityFindings;
import io.shardsmith.processor.check.schema.FragmentRules;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Names;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.StandardType;
import io.shardsmith.processor.model.ValueType;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.Nullness;
import io.shardsmith.processor.read.Reporter;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.RecordComponentElement;

/** Reads one column: its Java type, its nullness and its {@code @Column}. */
final class ColumnReader {
  /** PostgreSQL's longest {@code varchar}. */
  private static final int MAX_LENGTH = 10_485_760;

  /** MariaDB's limits. */
  private static final int MAX_PRECISION = 65;

  private static final int MAX_SCALE = 38;

  /** Room for the names of constants that an enum gains later. */
  private static final int ENUM_LENGTH = 64;

  private final Reporter reporter;

  ColumnReader(Reporter reporter) {
    this.reporter = reporter;
  }

  Column ofComponent(RecordComponentElement component, ValueType type) {
    Optional<Annotated> details = Annotated.find(component, io.shardsmith.annotations.Column.class);
    String name =
        details
            .map(column -> Names.fold(column.string("name")))
            .filter(stated -> !stated.isEmpty())
            .orElseGet(() -> Names.snakeCase(component.getSimpleName().toString()));
    // A generated id is null only until it is inserted.
    boolean generated = GeneratedIdReader.annotationOn(component).isPresent();
    boolean nullable = Nullness.isNullable(component) && !type.isPrimitive() && !generated;
    if (!nullable && !generated) {
      Nullness.otherNullable(component)
          .ifPresent(other -> reporter.report(EntityFindings.foreignNullable(other), component));
    }
    Column usual = usual(name, sqlType(component, type), type, nullable, true);
    return details.map(column -> detailed(usual, type, column)).orElse(usual);
  }

  Column ofExtra(Annotated extra, ValueType type) {
    String name = Names.fold(extra.string("name"));
    Column column =
        detailed(
            usual(name, type.sqlType(), type, extra.get("nullable", Boolean.class), false),
            type,
            new Annotated(extra.element(), extra.get("column", AnnotationMirror.class)));
    if (!column.nullable() && column.defaultValue().isEmpty() && column.vendorTypes().isEmpty()) {
      reporter.report(EntityFindings.extraColumnNeedsValue(name), extra, "nullable");
    }
    return column;
  }

  /** A piece of SQL for the DDL, if the annotation has one. */
  Optional<String> fragment(Annotated annotation, String attribute) {
    String sql = FragmentRules.trim(annotation.string(attribute));
    Optional<Finding> broken = FragmentRules.selfContained(attribute, sql);
    broken.ifPresent(finding -> reporter.report(finding, annotation, attribute));
    return sql.isEmpty() || broken.isPresent() ? Optional.empty() : Optional.of(sql);
  }

  private SqlType sqlType(RecordComponentElement component, ValueType type) {
    Optional<Annotated> json = Annotated.find(component, Json.class);
    if (json.isEmpty()) {
      return type.sqlType();
    }
    if (!(type.innermost() instanceof ValueType.Direct) || type.sqlType() != SqlType.TEXT) {
      reporter.report(EntityFindings.jsonNeedsText(type.javaType()), json.get());
    }
    return SqlType.JSON;
  }

  private static Column usual(
      String name, SqlType sqlType, ValueType type, boolean nullable, boolean inRecord) {
    int length =
        switch (type.innermost()) {
          case ValueType.Enumeration enumeration -> Math.max(ENUM_LENGTH, longestName(enumeration));
          case ValueType.Standard(_, StandardType standard)
              when standard == StandardType.CHARACTER ->
              1;
          default -> 0;
        };
    boolean byteCompared = type.innermost() instanceof ValueType.Enumeration;
    return new Column(
        name, sqlType, nullable, length, 0, 0, Optional.empty(), Map.of(), byteCompared, inRecord);
  }

  private Column detailed(Column usual, ValueType type, Annotated details) {
    boolean sized = usual.type() == SqlType.TEXT || usual.type() == SqlType.BINARY;
    boolean decimal = usual.type() == SqlType.DECIMAL;
    int shortest = type.innermost() instanceof ValueType.Enumeration e ? longestName(e) : 1;
    int errors = reporter.errorCount();
    int length = number(details, "length", type, sized, shortest, MAX_LENGTH);
    int precision = number(details, "precision", type, decimal, 1, MAX_PRECISION);
    int scale = reporter.errorCount() > errors ? 0 : scale(details, type, precision);
    Map<Dialect, String> vendorTypes = new EnumMap<>(Dialect.class);
    for (Dialect dialect : Dialect.values()) {
      fragment(details, Names.fold(dialect.name())).ifPresent(sql -> vendorTypes.put(dialect, sql));
    }
    return new Column(
        usual.name(),
        usual.type(),
        usual.nullable(),
        length == 0 ? usual.length() : length,
        precision,
        scale,
        fragment(details, "defaultValue"),
        vendorTypes,
        usual.byteCompared() && vendorTypes.isEmpty(),
        usual.inRecord());
  }

  private int scale(Annotated details, ValueType type, int precision) {
    boolean decimal = type.sqlType() == SqlType.DECIMAL;
    if (decimal && precision == 0 && details.get("scale", Integer.class) != 0) {
      reporter.report(EntityFindings.scaleWithoutPrecision(), details, "scale");
      return 0;
    }
    return number(details, "scale", type, decimal, 0, Math.min(precision, MAX_SCALE));
  }

  private int number(
      Annotated details, String attribute, ValueType type, boolean applies, int min, int max) {
    int value = details.get(attribute, Integer.class);
    if (value == 0 || (applies && value >= min && value <= max)) {
      return value;
    }
    reporter.report(
        applies
            ? EntityFindings.outOfRange(attribute, value, min, max)
            : EntityFindings.inapplicable(attribute, type.javaType()),
        details,
        attribute);
    return 0;
  }

  private static int longestName(ValueType.Enumeration enumeration) {
    return enumeration.constants().stream().mapToInt(String::length).max().orElse(1);
  }
}
