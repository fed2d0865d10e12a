package io.shardsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class GrowingKeyTest {
  @Test
  void warnsOfARangePlacedKeyThatGrows() {
    String source =
        """
        @Table @RangePlaced record Ticket(@ShardKey @GeneratedId long id) {}
        @Table @RangePlaced record Event(@ShardKey java.time.Instant at) {}
        @Table @RangePlaced record Day(@ShardKey java.time.LocalDate day) {}
        @Table @RangePlaced record Address(@ShardKey int postcode, @Id @GeneratedId long id) {}
        @Table @RangePlaced @SuppressWarnings("PoorShardKey")
        record Birth(@ShardKey java.time.LocalDate day) {}
        @Table record Hashed(@ShardKey @GeneratedId long id) {}
        @ShardedDatabase(entities = {
            Ticket.class, Event.class, Day.class, Address.class, Birth.class, Hashed.class})
        interface Shop extends Database {}
        """;

    assertThat(Javac.compile(List.of(Javac.source("example.Shop", source))).warnings())
        .map(warning -> warning.getMessage(Locale.ROOT).lines().findFirst().orElseThrow())
        .containsExactlyInAnyOrder(
            "[PoorShardKey] Ticket: a range-placed key that is a generated id tends to grow",
            "[PoorShardKey] Event: a range-placed key that is a point in time tends to grow",
            "[PoorShardKey] Day: a range-placed key that is a date tends to grow");
  }
}
