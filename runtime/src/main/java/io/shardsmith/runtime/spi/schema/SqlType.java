package io.shardsmith.runtime.spi.schema;

/**
 * The type of a stored value. Generated code converts between these and the user's own types. The
 * constants' names are part of the stored formats.
 */
public enum SqlType {
  /** {@link Boolean} */
  BOOLEAN,
  /** {@link Short} */
  SMALLINT,
  /** {@link Integer} */
  INTEGER,
  /** {@link Long} */
  BIGINT,
  /** {@link Float} */
  REAL,
  /** {@link Double} */
  DOUBLE,
  /** {@link java.math.BigDecimal} */
  DECIMAL,
  /** {@link String} */
  TEXT,
  /** {@link String} */
  JSON,
  /** {@code byte[]} */
  BINARY,
  /** {@link java.util.UUID} */
  UUID,
  /** {@link java.time.LocalDate} */
  DATE,
  /** {@link java.time.LocalTime} */
  TIME,
  /** {@link java.time.LocalDateTime} */
  TIMESTAMP,
  /** {@link java.time.Instant} */
  INSTANT
}
