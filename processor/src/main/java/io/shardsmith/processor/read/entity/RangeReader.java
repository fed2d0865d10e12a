package io.shardsmith.processor.read.entity;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.RangePlaced;
import io.shardsmith.processor.check.schema.EntityFindings;
import io.shardsmith.processor.check.schema.RangeFindings;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Distribution;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.Reporter;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads an entity's {@code @RangePlaced}, once its keys are known. */
record RangeReader(Draft draft, Annotated annotation, Reporter reporter) {
  /** As many as fit in a token. */
  private static final int MAX_DIGITS = 18;

  /** They are written out in one method of the generated code. */
  private static final int MAX_SPLIT_POINTS = 1_000;

  private static final Pattern PLAIN = Pattern.compile("-?\\d[\\d.:TZ+-]{0,40}");
  private static final BigDecimal LOWEST_TOKEN = BigDecimal.valueOf(Long.MIN_VALUE);

  static void read(Draft draft, Reporter reporter) {
    Annotated.find(draft.element, RangePlaced.class)
        .ifPresent(annotation -> new RangeReader(draft, annotation, reporter).read());
  }

  private void read() {
    Optional<Finding> misplaced = checkKey();
    if (misplaced.isPresent()) {
      reporter.report(misplaced.get(), annotation);
      return;
    }
    growth().ifPresent(what -> reporter.report(RangeFindings.everGrowing(what), annotation));
    var points = new ArrayList<Object>();
    readSplitPoints(points).ifPresent(finding -> reporter.report(finding, annotation, "splitAt"));
    draft.ranged = Optional.of(new Distribution.Ranged(List.copyOf(points)));
  }

  private Optional<Finding> checkKey() {
    if (draft.isReplicated()) {
      return Optional.of(EntityFindings.replicatedWith("RangePlaced"));
    }
    if (Annotated.has(draft.element, Colocate.class)) {
      return Optional.of(RangeFindings.notOnRoot());
    }
    boolean ordered =
        key().type().isIntegral()
            || key().type().isTemporal()
            || (key().precision() > 0 && key().precision() <= MAX_DIGITS);
    return ordered && draft.shardKey.size() == 1
        ? Optional.empty()
        : Optional.of(RangeFindings.unorderedKey(MAX_DIGITS));
  }

  private Optional<String> growth() {
    if (draft.generatedId.filter(id -> id.component().column().equals(key())).isPresent()) {
      return Optional.of("a generated id");
    }
    return switch (key().type()) {
      case DATE -> Optional.of("a date");
      case TIMESTAMP, INSTANT -> Optional.of("a point in time");
      default -> Optional.empty();
    };
  }

  private Optional<Finding> readSplitPoints(List<Object> points) {
    List<String> texts = annotation.strings("splitAt");
    if (texts.size() > MAX_SPLIT_POINTS) {
      return Optional.of(RangeFindings.tooManySplitPoints(MAX_SPLIT_POINTS));
    }
    BigDecimal previous = LOWEST_TOKEN;
    for (String text : texts) {
      Optional<Object> point = parse(text.strip());
      if (point.isEmpty()) {
        return Optional.of(RangeFindings.badSplitPoint(points.size() + 1, key(), example()));
      }
      if (rank(point.get()).compareTo(previous) <= 0) {
        return Optional.of(RangeFindings.splitPointOutOfOrder(points.size() + 1));
      }
      previous = rank(point.get());
      points.add(point.get());
    }
    return Optional.empty();
  }

  private Optional<Object> parse(String text) {
    try {
      return Optional.of(text)
          .filter(PLAIN.asMatchPredicate())
          .map(this::valueOf)
          .filter(this::fits);
    } catch (NumberFormatException | DateTimeException _) {
      return Optional.empty();
    }
  }

  private Object valueOf(String text) {
    return switch (key().type()) {
      case SMALLINT -> (long) Short.parseShort(text);
      case INTEGER -> (long) Integer.parseInt(text);
      case BIGINT -> Long.parseLong(text);
      case DATE -> LocalDate.parse(text);
      case TIME -> LocalTime.parse(text);
      case TIMESTAMP -> LocalDateTime.parse(text);
      case INSTANT -> OffsetDateTime.parse(text).toInstant();
      default -> new BigDecimal(text);
    };
  }

  private boolean fits(Object point) {
    BigDecimal digits = rank(point).stripTrailingZeros();
    return digits.scale() <= key().scale()
        && (!(point instanceof BigDecimal)
            || digits.abs().compareTo(BigDecimal.TEN.pow(key().precision() - key().scale())) < 0);
  }

  /** A number in the order of the points, which is whole for a time that a column can hold. */
  private static BigDecimal rank(Object point) {
    return switch (point) {
      case Long number -> BigDecimal.valueOf(number);
      case LocalDate date -> BigDecimal.valueOf(date.toEpochDay());
      case LocalTime time -> BigDecimal.valueOf(time.toNanoOfDay(), 3);
      case LocalDateTime timestamp -> rank(timestamp.toInstant(ZoneOffset.UTC));
      case Instant instant ->
          BigDecimal.valueOf(instant.getEpochSecond(), -6)
              .add(BigDecimal.valueOf(instant.getNano(), 3));
      default -> (BigDecimal) point;
    };
  }

  private String example() {
    return switch (key().type()) {
      case DATE -> "2030-01-31";
      case TIME -> "18:30:00";
      case TIMESTAMP -> "2030-01-31T18:30:00";
      case INSTANT -> "2030-01-31T18:30:00Z";
      case DECIMAL -> BigDecimal.valueOf(5, key().scale()).toPlainString();
      default -> "5000";
    };
  }

  private Column key() {
    return draft.shardKey.getFirst();
  }
}
