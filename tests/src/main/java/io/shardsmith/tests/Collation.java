package io.shardsmith.tests;

/** How a new database compares text. */
public enum Collation {
  /** As the server does by default. */
  DEFAULT,
  /** By code: C on PostgreSQL, utf8mb4_nopad_bin on MariaDB, none on H2. */
  BINARY,
  /**
   * As a dictionary does: ICU's en-US on PostgreSQL, utf8mb4_unicode_ci on MariaDB, ENGLISH on H2.
   */
  LINGUISTIC
}
