package io.shardsmith.processor.model;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;

/** The types that a column can store, whatever each dialect calls them. */
public enum SqlType {
  BOOLEAN(Boolean.class),
  SMALLINT(Short.class),
  INTEGER(Integer.class),
  BIGINT(Long.class),
  REAL(Float.class),
  DOUBLE(Double.class),
  DECIMAL(BigDecimal.class),
  TEXT(String.class),
  JSON(String.class),
  BINARY(byte[].class),
  UUID(java.util.UUID.class),
  DATE(LocalDate.class),
  TIME(LocalTime.class),
  TIMESTAMP(LocalDateTime.class),
  INSTANT(Instant.class);

  private final Class<?> storedClass;

  SqlType(Class<?> storedClass) {
    this.storedClass = storedClass;
  }

  /** The class of the values that the runtime binds and reads for this type. */
  public Class<?> storedClass() {
    return storedClass;
  }

  public boolean isIntegral() {
    return this == SMALLINT || this == INTEGER || this == BIGINT;
  }

  public boolean isFloatingPoint() {
    return this == REAL || this == DOUBLE;
  }

  public boolean isNumeric() {
    return isIntegral() || isFloatingPoint() || this == DECIMAL;
  }

  public boolean isTemporal() {
    return this == DATE || this == TIME || this == TIMESTAMP || this == INSTANT;
  }
}
