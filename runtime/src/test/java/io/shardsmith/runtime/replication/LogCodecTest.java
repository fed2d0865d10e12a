package io.shardsmith.runtime.replication;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.spi.query.Bind;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class LogCodecTest {
  private static final BoundSql WRITE =
      new BoundSql(
          "u ?",
          List.of(
              Bind.bind(0, SqlType.DECIMAL),
              Bind.bind(1, SqlType.TEXT).asInferred(),
              Bind.bind(2, SqlType.BIGINT)),
          Arrays.asList(new BigDecimal("1.50"), null, Arrays.asList(7L, null)));

  /** A node may replay an entry that an earlier release logged. */
  private static final String STORED =
      "0000000375203f0000000300000007444543494d414c0000000004544558540100000006424947494e54"
          + "0000000001ffffffff0100000002000000020096ffffffff000000000201000000000000000700";

  @Test
  void anEntryKeepsItsBytes() {
    assertThat(HexFormat.of().formatHex(LogCodec.encode(List.of(List.of(WRITE)))))
        .isEqualTo(STORED);
    assertThat(LogCodec.decode(HexFormat.of().parseHex(STORED))).containsExactly(List.of(WRITE));
  }
}
