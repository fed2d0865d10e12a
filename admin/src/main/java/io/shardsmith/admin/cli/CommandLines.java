package io.shardsmith.admin.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Writes commands to paste into a POSIX shell, which log in as the running one did. */
final class CommandLines {
  private static final Pattern SECRET = Pattern.compile("(?i)(pass|pwd|secret|token)\\w*\\s*=");
  private static final Pattern PLAIN = Pattern.compile("[\\w=:/.,@+-]+");

  private final Login login;
  private final boolean urlHoldsSecret;
  private boolean wroteAny;

  CommandLines(Login login) {
    this.login = login;
    this.urlHoldsSecret = login.urls.stream().anyMatch(SECRET.asPredicate());
  }

  String of(String... arguments) {
    wroteAny = true;
    var words = new ArrayList<>(List.of(arguments));
    if (!urlHoldsSecret) {
      login.urls.forEach(url -> words.add("--url=" + url.strip()));
    }
    if (login.user != null) {
      words.add("--user=" + login.user);
    }
    if (login.passwordFile != null) {
      words.add("--password-file=" + login.passwordFile);
    }
    return words.stream().map(CommandLines::quoted).collect(joining(" ", "  shardsmith ", ""));
  }

  /** Whether a command that it wrote lacks the URL. */
  boolean hasLeftOutLogin() {
    return wroteAny && urlHoldsSecret;
  }

  private static String quoted(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
