package io.shardsmith.admin.cli;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.vendor.Vendor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the cluster is and how to log in, from flags, the environment and a file. */
final class Login {
  @Option(
      names = "--url",
      paramLabel = "JDBC_URL",
      order = 10,
      description =
          "Any node; by default SHARDSMITH_URL. Repeat it for nodes that are not reached at their stored addresses.")
  List<String> urls = new ArrayList<>();

  @Option(
      names = "--user",
      paramLabel = "NAME",
      order = 11,
      description = "By default SHARDSMITH_USER, or the URL's.")
  @Nullable String user;

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      order = 12,
      description =
          "Its first line is the password; by default that is SHARDSMITH_PASSWORD, or the URL's.")
  @Nullable Path passwordFile;

  private String passwordGiven = "";

  ClusterConfig config() {
    List<String> given = urls.isEmpty() ? environment("SHARDSMITH_URL").stream().toList() : urls;
    if (given.isEmpty()) {
      throw new IllegalArgumentException("name a node with --url or SHARDSMITH_URL");
    }
    Optional<String> name = Optional.ofNullable(user).or(() -> environment("SHARDSMITH_USER"));
    Optional<String> password =
        Optional.ofNullable(passwordFile)
            .map(PasswordFile::read)
            .or(() -> environment("SHARDSMITH_PASSWORD"));
    passwordGiven = password.orElse("");
    // Drivers prefer what the URL says, or refuse to have both.
    String[] stripped =
        given.stream()
            .map(Login::checked)
            .map(url -> name.isEmpty() ? url : without("user", url))
            .map(url -> password.isEmpty() ? url : without("password", url))
            .toArray(String[]::new);
    ClusterConfig config = ClusterConfig.ofUrls(stripped);
    if (name.isEmpty() && password.isEmpty()) {
      return config;
    }
    return config.withCredentials(
        name.or(() -> optionIn("user", stripped[0]))
            .orElseThrow(
                () -> new IllegalArgumentException("a password needs --user or SHARDSMITH_USER")),
        password.or(() -> optionIn("password", stripped[0])).orElse(""));
  }

  /** What may have slipped into a password that was refused. Either could also be part of it. */
  Optional<String> doubt() {
    if (passwordGiven.matches("(?s)[\\h\\v].*|.*[\\h\\v]")) {
      return Optional.of(
          "the password starts or ends with white space, which counts as part of it");
    }
    return passwordGiven.matches("(?s)(['\"]).*\\1")
        ? Optional.of("the password is in quotes, which count as part of it")
        : Optional.empty();
  }

  /** Errors repeat a URL's address, so one that has a password there goes no further. */
  static String checked(String typed) {
    String url = typed.strip();
    Vendor vendor =
        Vendor.ofUrl(url)
            .orElseThrow(() ->
                new IllegalArgumentException(
                    "a URL starts with jdbc:postgresql:, jdbc:mariadb: or jdbc:h2:"));
    String address = vendor.addressOf(url);
    if (url.matches("(?s)[^/]*//[^/?;]*:[^/=]*@.*")
        || address.matches("(?is).*(//.*@|(password|pwd)\\s*=).*")) {
      throw new IllegalArgumentException(
          "the URL has a login in its address; use --user, and SHARDSMITH_PASSWORD or --password-file");
    }
    // H2 would otherwise create a database at a mistyped path.
    boolean creates =
        vendor.dialect() == Dialect.H2 && !url.toUpperCase(Locale.ROOT).contains(";IFEXISTS=");
    return creates ? url + ";IFEXISTS=TRUE" : url;
  }

  private static Optional<String> optionIn(String option, String url) {
    return patternOf(option, url).matcher(url).results().findFirst().map(match -> match.group(1));
  }

  private static String without(String option, String url) {
    return patternOf(option, url).matcher(url).replaceAll("");
  }

  /** An option, with the separator that follows it. */
  private static Pattern patternOf(String option, String url) {
    String form = url.startsWith("jdbc:h2:") ? "(?<=;)%s=([^;]*);?" : "(?<=[?&])%s=([^&]*)&?";
    return Pattern.compile(form.formatted(option), Pattern.CASE_INSENSITIVE);
  }

  private static Optional<String> environment(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }
}
