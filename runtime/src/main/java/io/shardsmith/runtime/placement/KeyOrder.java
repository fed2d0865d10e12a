package io.shardsmith.runtime.placement;

import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.schema.Group;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The tokens of a ranged group, which count its keys' smallest steps: an integer is itself, a
 * decimal its digits, a date its days since 1970, and a time its microseconds since 1970 or since
 * midnight. This is a stored format.
 */
public final class KeyOrder {
  private static final BigDecimal LOWEST = BigDecimal.valueOf(Long.MIN_VALUE);
  private static final BigDecimal HIGHEST = BigDecimal.valueOf(Long.MAX_VALUE);

  private KeyOrder() {}

  /**
   * For a value that no key can be, the token of the next key below it, or the nearest there is.
   */
  static long tokenOf(Group group, Object key) {
    return switch (key) {
      case Object[] parts -> Tokens.of(group, parts[0]);
      case Long number when group.scale() == 0 -> number;
      default -> round(positionOf(group, key), RoundingMode.FLOOR);
    };
  }

  /** The tokens of the keys that meet every bound; nothing if no key can. */
  public static Optional<Range<Group>> tokensOf(Route.Bounded route) {
    BigDecimal first = LOWEST;
    BigDecimal last = HIGHEST;
    for (Route.Bound bound : route.bounds()) {
      if (bound.value() == null) {
        return Optional.empty();
      }
      BigDecimal position = positionOf(route.group(), bound.value());
      var floor = BigDecimal.valueOf(round(position, RoundingMode.FLOOR));
      var ceiling = BigDecimal.valueOf(round(position, RoundingMode.CEILING));
      // Rounding stops at the ends of the tokens, so a value beyond them must not be stepped over.
      if (bound.isLower()) {
        boolean admitted = ceiling.compareTo(position) > (bound.inclusive() ? -1 : 0);
        first = first.max(admitted ? ceiling : ceiling.add(BigDecimal.ONE));
      } else {
        boolean admitted = position.compareTo(floor) > (bound.inclusive() ? -1 : 0);
        last = last.min(admitted ? floor : floor.subtract(BigDecimal.ONE));
      }
    }
    return first.compareTo(last) > 0
        ? Optional.empty()
        : Optional.of(new Range<>(first.longValueExact(), last.longValueExact(), route.group()));
  }

  /** A new group's ranges. Each owner gets a run of neighbours, so that a query visits few. */
  public static <T> List<Range<T>> initialRanges(Group group, List<T> owners) {
    List<Object> points = group.splitPoints();
    int count = points.size() + 1;
    var ranges = new ArrayList<Range<T>>();
    long first = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      long last = i < points.size() ? tokenOf(group, points.get(i)) - 1 : Long.MAX_VALUE;
      ranges.add(new Range<>(first, last, owners.get(i * Math.min(owners.size(), count) / count)));
      first = last + 1;
    }
    return ranges;
  }

  /** Exact, so it may lie between two tokens or beyond them all. */
  private static BigDecimal positionOf(Group group, Object value) {
    return switch (value) {
      case BigDecimal decimal -> decimal.scaleByPowerOfTen(group.scale());
      case Number number -> BigDecimal.valueOf(number.longValue(), -group.scale());
      case LocalDate date -> BigDecimal.valueOf(date.toEpochDay());
      case LocalTime time -> BigDecimal.valueOf(time.toNanoOfDay() / 1000);
      case LocalDateTime timestamp -> positionOf(group, timestamp.toInstant(ZoneOffset.UTC));
      case Instant instant ->
          BigDecimal.valueOf(instant.getEpochSecond(), -6)
              .add(BigDecimal.valueOf(instant.getNano() / 1000));
      default -> throw new IllegalArgumentException(value.getClass() + " cannot be a ranged key");
    };
  }

  private static long round(BigDecimal position, RoundingMode mode) {
    // Scaling 1e-999999999 would take minutes, and a half of the same sign rounds as it does.
    BigDecimal near =
        position.abs().compareTo(BigDecimal.ONE) < 0
            ? BigDecimal.valueOf(5L * position.signum(), 1)
            : position.max(LOWEST).min(HIGHEST);
    return near.setScale(0, mode).longValueExact();
  }
}
