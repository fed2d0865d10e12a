package io.shardsmith.admin.analyze;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** Gives out names that the processor and the compiler accept, each once. */
final class Names {
  private static final int LONGEST_BYTES = 63;
  private static final Pattern RESERVED =
      Pattern.compile("\\d.*|shardsmith_.*|pg_.*|[xc]m(in|ax)|ctid|tableoid");
  private static final Pattern WORD_START = Pattern.compile("_+(.?)");
  private static final Set<String> METHODS_OF_OBJECT =
      Set.of(
          "clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");

  private final Set<String> sqlNames = new HashSet<>();
  private final Set<String> javaNames = new HashSet<>();

  Names(Collection<String> takenInJava) {
    takenInJava.forEach(name -> javaNames.add(name.toLowerCase(Locale.ROOT)));
  }

  /** The database's name itself, if a model can have it. */
  String sql(String live) {
    String name = live.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d_]", "_");
    name = name.replaceFirst("_pkey$", "_pkey_");
    name = RESERVED.matcher(name).matches() || name.matches("_*") ? "x_" + name : name;
    String free = cut(name, "");
    for (int copy = 2; !sqlNames.add(free); copy++) {
      free = cut(name, "_" + copy);
    }
    return free;
  }

  String component(String sql) {
    return java(camelCase(sql.replaceFirst("^_+", "")), "Value");
  }

  String type(String sql) {
    return java(camelCase("_" + sql), "Row");
  }

  /** Text from a database, in a form that can end no comment or literal and start no escape. */
  static String harmless(String text) {
    return text.replaceAll("[^\\p{L}\\d _.,:;()%'-]", "?");
  }

  private String java(String wanted, String suffix) {
    String name = SourceVersion.isIdentifier(wanted) ? wanted : "x" + wanted;
    while (SourceVersion.isKeyword(name)
        || METHODS_OF_OBJECT.contains(name)
        || !javaNames.add(name.toLowerCase(Locale.ROOT))) {
      name += suffix;
    }
    return name;
  }

  private static String camelCase(String sql) {
    return WORD_START.matcher(sql).replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
  }

  private static String cut(String name, String suffix) {
    String kept = name;
    while ((kept + suffix).getBytes(UTF_8).length > LONGEST_BYTES) {
      kept = kept.substring(0, kept.offsetByCodePoints(kept.length(), -1));
    }
    return kept + suffix;
  }
}
