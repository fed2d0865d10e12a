package io.shardsmith.tests.values;

import io.shardsmith.runtime.Database;
import java.time.ZoneId;
import java.util.TimeZone;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.h2.util.DateTimeUtils;

/** Plays a JVM in another time zone. */
final class Zones {
  private Zones() {}

  /** Opens a client, uses it and closes it, all while the JVM's default zone is {@code zone}. */
  static <D extends Database> void in(String zone, Supplier<D> open, Consumer<D> use) {
    TimeZone before = TimeZone.getDefault();
    setDefault(TimeZone.getTimeZone(ZoneId.of(zone)));
    try (D database = open.get()) {
      use.accept(database);
    } finally {
      setDefault(before);
    }
  }

  private static void setDefault(TimeZone zone) {
    TimeZone.setDefault(zone);
    DateTimeUtils.resetCalendar();
  }
}
