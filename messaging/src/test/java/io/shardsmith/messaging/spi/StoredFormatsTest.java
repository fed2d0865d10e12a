package io.shardsmith.messaging.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.messaging.SagaStatus;
import io.shardsmith.runtime.outbox.Place;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Clusters hold these bytes, so a change to one of them strands messages and sagas. */
class StoredFormatsTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final Column ID = Column.of("id", SqlType.INTEGER);
  private static final Column NOTE = Column.of("n", SqlType.TEXT).asNullable();
  private static final String ID_7 = "000000026964" + "00000007494e5445474552" + "0000000000000007";
  private static final String NOTE_E = "000000016e" + "0000000454455854" + "00000002c3a9";

  @Test
  void recordIsItsNamedComponents() {
    assertThat(HEX.formatHex(codec(ID, NOTE).encode(new Object[] {7, "é"})))
        .isEqualTo(ID_7 + NOTE_E);
    assertThat(HEX.formatHex(codec(ID, NOTE).encode(new @Nullable Object[] {7, null})))
        .isEqualTo(ID_7);
  }

  @Test
  void recordIsStillReadAfterItChanges() throws SQLException {
    assertThat(codec(NOTE, ID).decode(HEX.parseHex(ID_7))).containsExactly(null, 7);
    assertThat(codec(ID).decode(HEX.parseHex(ID_7 + NOTE_E))).containsExactly(7);
    assertThat(codec(Column.of("id", SqlType.BIGINT)).decode(HEX.parseHex(ID_7)))
        .containsExactly(7L);
  }

  @Test
  void changeThatWouldMisreadItIsRefused() {
    for (SqlType type : List.of(SqlType.SMALLINT, SqlType.TEXT)) {
      assertThatThrownBy(() -> codec(Column.of("id", type)).decode(HEX.parseHex(ID_7)))
          .hasMessage("component id was stored as INTEGER, and is now " + type);
    }
    var needsAge =
        new Codec<>(
            List.of(Column.of("age", SqlType.INTEGER)), _ -> new Object[0], row -> row.getInt(1));
    assertThatThrownBy(() -> needsAge.decode(HEX.parseHex(ID_7)))
        .hasMessageContaining("age is null");
  }

  @Test
  void sagaIsItsIdStepOutcomeAndRecord() {
    var undone = new SagaStatus.Undone("b", "E", "m");
    String outcome = "01" + "0000000162" + "0000000145" + "000000016d";
    String bytes = "0000000131" + "0000000161" + "00000010" + outcome + "00000001ff";

    assertThat(HEX.formatHex(new Progress("1", "a", undone, new byte[] {-1}).encode()))
        .isEqualTo(bytes);
    assertThat(Progress.decode(HEX.parseHex(bytes)))
        .usingRecursiveComparison()
        .isEqualTo(new Progress("1", "a", undone, new byte[] {-1}));
    assertThat(Progress.decodeOutcome(HEX.parseHex(outcome))).isEqualTo(undone);
    assertThat(Progress.decodeOutcome(new byte[] {0})).isEqualTo(new SagaStatus.Completed());
  }

  @Test
  void sagaIsAtHomeOnTheHashOfItsId() {
    var step =
        new SagaType.Step<List<@Nullable Object>, String>(
            "a", KeyOf.of(Group.hashed("account", SqlType.INTEGER), 0), (_, _) -> {}, null);

    // XXH3 of "abc".
    assertThat(new SagaType<>("S", codec(ID), List.of(step)).homeOf("abc"))
        .isEqualTo(new Place("account", 0x78af5f94892f3950L));
  }

  private static Codec<List<@Nullable Object>> codec(Column... components) {
    return new Codec<>(
        List.of(components),
        List::toArray,
        row -> {
          var values = new ArrayList<@Nullable Object>();
          for (Column component : components) {
            values.add(row.get(values.size() + 1, component.type()));
          }
          return values;
        });
  }
}
