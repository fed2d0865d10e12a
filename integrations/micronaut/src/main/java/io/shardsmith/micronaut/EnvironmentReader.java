package io.shardsmith.micronaut;

import io.micronaut.context.env.Environment;
import io.micronaut.context.env.PropertySource.PropertyConvention;
import io.shardsmith.framework.PropertyReader;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.StreamSupport;

/**
 * Reads Micronaut's configuration strictly. Its own conversions take a value that does not fit for
 * one that is not set, {@code ture} for false, and 2.5 for 2.
 */
record EnvironmentReader(Environment environment) implements PropertyReader {
  @Override
  public <T> Optional<T> get(String name, Class<T> type) {
    if (type == String[].class) {
      return environment.getProperty(name, Object.class).map(it -> type.cast(list(name, it)));
    }
    return environment.getProperty(name, String.class).map(text -> convert(name, text, type));
  }

  @Override
  public Collection<String> names() {
    return environment.getPropertySources().stream()
        .filter(source -> source.getConvention() != PropertyConvention.ENVIRONMENT_VARIABLE)
        .flatMap(source -> StreamSupport.stream(source.spliterator(), false))
        .toList();
  }

  /** A URL can hold commas, as between a primary and its standby, so only some of them separate. */
  private String[] list(String name, Object value) {
    if (value instanceof Collection<?>) {
      return environment.getRequiredProperty(name, String[].class);
    }
    return Arrays.stream(
            environment.getRequiredProperty(name, String.class).split(",\\s*(?=jdbc:|$)"))
        .filter(item -> !item.isBlank())
        .toArray(String[]::new);
  }

  private <T> T convert(String name, String text, Class<T> type) {
    if (type == String.class) {
      return type.cast(text);
    }
    if (type == Boolean.class) {
      return switch (text.strip().toLowerCase(Locale.ROOT)) {
        case "true", "yes", "on" -> type.cast(true);
        case "false", "no", "off" -> type.cast(false);
        default -> throw unfit(name, text, "true or false");
      };
    }
    String expected =
        type == Duration.class ? "a time with its unit, such as 5s" : "a whole number";
    return environment
        .getConversionService()
        .convert(text.strip(), type)
        .orElseThrow(() -> unfit(name, text, expected));
  }

  private static IllegalArgumentException unfit(String name, String text, String expected) {
    return new IllegalArgumentException(
        "%s is '%s', and must be %s".formatted(name, text, expected));
  }
}
