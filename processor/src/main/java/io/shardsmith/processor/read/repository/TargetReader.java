package io.shardsmith.processor.read.repository;

import io.shardsmith.processor.model.Component;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.Names;
import io.shardsmith.processor.model.ValueType;
import io.shardsmith.processor.plan.result.Target;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.JavaTypes;
import io.shardsmith.processor.read.ReadContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.lang.model.element.TypeElement;

/** Reads the type of a method's rows. */
final class TargetReader {
  private static final int MAX_DEPTH = 16;

  /** No database gives more columns than this, and no column fills two components. */
  private static final int MAX_COMPONENTS = 4096;

  private final ReadContext context;
  private final Declaration method;
  private int components;

  TargetReader(ReadContext context, Declaration method) {
    this.context = context;
    this.method = method;
  }

  Target read(Typed row) {
    return read(row, "the result", 0);
  }

  private Target read(Typed type, String what, int depth) {
    Optional<Entity> entity = context.database().entity(type.javaType());
    Optional<Target.Scalar> scalar =
        context
            .valueTypes()
            .of(type.mirror())
            .filter(_ -> entity.isEmpty())
            .map(value -> new Target.Scalar(value, type.admitsNull()));
    // Only as the whole result can a single-value record also be matched by its component's name.
    if (scalar.isPresent() && (depth > 0 || !(scalar.get().value() instanceof ValueType.Wrapper))) {
      return scalar.get();
    }
    if (!type.isRecord() || !(type.javaType() instanceof JavaType.Declared record)) {
      throw method.refuse(ReplyFindings.unreadable(what, type.javaType()));
    }
    TypeElement element = JavaTypes.element(type.mirror());
    String packageName = context.database().type().packageName();
    if (!JavaTypes.isVisibleFrom(packageName, element)) {
      throw method.refuse(ReplyFindings.invisible(record, packageName));
    }
    if (element.getRecordComponents().isEmpty()
        || record.arguments().size() != element.getTypeParameters().size()
        || record.arguments().stream().anyMatch(JavaType.Wildcard.class::isInstance)) {
      throw method.refuse(ReplyFindings.unreadable(what, record));
    }
    components += element.getRecordComponents().size();
    if (depth == MAX_DEPTH || components > MAX_COMPONENTS) {
      throw method.refuse(ReplyFindings.tooLarge(record, MAX_DEPTH, MAX_COMPONENTS));
    }
    List<Target.Field> fields =
        type.members(context.types()).stream()
            .map(member -> field(record, entity, member, depth + 1))
            .toList();
    return new Target.Composite(record, fields, entity, scalar, type.admitsNull());
  }

  private Target.Field field(
      JavaType.Declared record, Optional<Entity> entity, Typed.Member member, int depth) {
    Typed type = member.type();
    Optional<Component> stored = entity.flatMap(owner -> owner.component(member.name()));
    if (stored.isPresent()) {
      var scalar = new Target.Scalar(stored.get().type(), type.admitsNull());
      return new Target.Field(member.name(), stored.get().column().name(), scalar);
    }
    String what = record.simpleName() + "." + member.name();
    boolean set = type.is("java.util.Set");
    Optional<Typed> element =
        type.argument()
            .filter(_ -> set || type.is("java.util.List"))
            .filter(_ -> context.valueTypes().of(type.mirror()).isEmpty());
    Target target =
        element.isPresent()
            ? new Target.Many(type.javaType(), set, read(element.get(), what, depth))
            : read(type, what, depth);
    return new Target.Field(member.name(), columnOf(member), target);
  }

  private static String columnOf(Typed.Member member) {
    return Annotated.find(member.element(), io.shardsmith.annotations.Column.class)
        .map(column -> column.string("name").toLowerCase(Locale.ROOT))
        .filter(name -> !name.isEmpty())
        .orElseGet(() -> Names.snakeCase(member.name()));
  }
}
