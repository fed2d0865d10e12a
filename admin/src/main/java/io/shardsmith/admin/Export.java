package io.shardsmith.admin;

import java.util.Map;

/**
 * What an export wrote.
 *
 * @param rows how many, for each table of the key's group
 */
public record Export(Map<String, Long> rows) {
  /** How the rows are written. */
  public enum Format {
    /** One file, with an object for each row. It is for programs, and alters nothing. */
    JSONL,
    /** A folder, with a file for each table. Text that a spreadsheet would run is disarmed. */
    CSV
  }
}
