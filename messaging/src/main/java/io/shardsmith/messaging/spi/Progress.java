package io.shardsmith.messaging.spi;

import io.shardsmith.messaging.SagaStatus;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.value.ValueCodec;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of a running saga, which travels from key to key in its one letter. Its bytes are a
 * stored format.
 *
 * @param step the step to do or to undo, or empty when only the outcome is left to record
 * @param failure what went wrong, once the saga is being undone
 * @param input the saga's record, kept as it was stored so that an older client loses no component
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Progress(String id, String step, SagaStatus.@Nullable Undone failure, byte[] input) {
  static final String END = "";

  static Progress decode(byte[] bytes) {
    var in = ByteBuffer.wrap(bytes);
    return new Progress(
        text(in),
        text(in),
        decodeOutcome((byte[]) ValueCodec.read(in, SqlType.BINARY))
                instanceof SagaStatus.Undone undone
            ? undone
            : null,
        (byte[]) ValueCodec.read(in, SqlType.BINARY));
  }

  byte[] encode() {
    return ValueCodec.toBytes(out -> {
      ValueCodec.write(out, SqlType.TEXT, id);
      ValueCodec.write(out, SqlType.TEXT, step);
      ValueCodec.write(out, SqlType.BINARY, outcome());
      ValueCodec.write(out, SqlType.BINARY, input);
    });
  }

  /** How the saga ends if nothing more goes wrong. */
  byte[] outcome() {
    return ValueCodec.toBytes(out -> {
      out.writeBoolean(failure != null);
      if (failure != null) {
        for (String part : List.of(failure.step(), failure.exception(), failure.message())) {
          ValueCodec.write(out, SqlType.TEXT, part);
        }
      }
    });
  }

  static SagaStatus decodeOutcome(byte @Nullable [] outcome) {
    if (outcome == null) {
      return new SagaStatus.Running();
    }
    var in = ByteBuffer.wrap(outcome);
    return in.get() == 0
        ? new SagaStatus.Completed()
        : new SagaStatus.Undone(text(in), text(in), text(in));
  }

  private static String text(ByteBuffer in) {
    return (String) ValueCodec.read(in, SqlType.TEXT);
  }
}
