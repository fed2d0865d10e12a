package io.shardsmith.admin.adopt;

import java.util.HexFormat;

/** Names for what an adoption makes, which fit however long the table's own name is. */
final class Names {
  private static final int LONGEST = 63;

  private Names() {}

  /** Starts every name of this kind. */
  static String prefix(String kind) {
    return PlainSchema.OURS + kind + "_";
  }

  static String of(String kind, String subject) {
    return shortened(prefix(kind) + subject);
  }

  /** A name of the user's, for a successor to the object of that name. */
  static String beside(String name, String suffix) {
    return shortened(name + "_" + suffix);
  }

  private static String shortened(String name) {
    if (name.length() <= LONGEST) {
      return name;
    }
    String hash = "_" + HexFormat.of().toHexDigits(name.hashCode());
    return name.substring(0, LONGEST - hash.length()) + hash;
  }
}
