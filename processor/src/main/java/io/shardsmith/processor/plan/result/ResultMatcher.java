package io.shardsmith.processor.plan.result;

import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.ValueType;
import io.shardsmith.processor.plan.Outcome;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.plan.ResultColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Resolves a result type to column positions, at compile time. */
public final class ResultMatcher {
  private final String sql;
  private final List<ResultColumn> columns;
  private final ColumnPicker picker;
  private final Nesting nesting;
  private final TypeFit fit;

  private ResultMatcher(DatabaseModel database, String sql, Plan plan) {
    this.sql = sql;
    this.columns = plan.columns();
    this.picker = new ColumnPicker(sql, columns);
    this.nesting = new Nesting(database, plan);
    this.fit = new TypeFit(database);
  }

  /** How to read the rows of a checked statement. */
  public static Outcome<Mapping> match(
      DatabaseModel database, String sql, Plan plan, Target target) {
    return outcomeOf(() -> new ResultMatcher(database, sql, plan).root(target));
  }

  /** How to read the rows of SQL whose columns are known only at run time. */
  public static Outcome<Mapping> matchByLabel(Target target) {
    return outcomeOf(() ->
        target instanceof Target.Scalar(ValueType value, boolean nullable)
            ? new Mapping.Value(value, 1, nullable, false)
            : labelled((Target.Composite) target));
  }

  private static Outcome<Mapping> outcomeOf(Supplier<Mapping> matching) {
    try {
      return new Outcome.Planned<>(matching.get(), List.of());
    } catch (Mismatch mismatch) {
      return new Outcome.Refused<>(mismatch.finding());
    }
  }

  private static Mapping labelled(Target.Composite record) {
    List<Mapping> components = new ArrayList<>();
    for (Target.Field field : record.fields()) {
      if (!(field.target() instanceof Target.Scalar scalar)) {
        throw new Mismatch(ResultFindings.nestedInUnchecked(record, field));
      }
      components.add(new Mapping.Labelled(scalar.value(), field.column(), scalar.nullable()));
    }
    return new Mapping.Construct(record.type(), components, List.of(), Optional.empty());
  }

  private Mapping root(Target target) {
    Optional<Target.Scalar> scalar =
        target instanceof Target.Composite record
            ? record.asScalar().filter(_ -> !receivesNull(record))
            : Optional.of((Target.Scalar) target);
    if (scalar.isPresent() && columns.size() == 1) {
      return value(scalar.get(), 1, "the result");
    }
    if (!(target instanceof Target.Composite record)) {
      throw new Mismatch(
          ResultFindings.severalColumns(target.type(), columns.size())
              .at(sql, columns.get(1).span()));
    }
    Mapping.Construct construct = construct(record, Optional.empty());
    nesting.requireChildrenApart(construct);
    return record
        .entity()
        .filter(entity -> startsWithWhole(entity, construct))
        .<Mapping>map(Mapping.WholeEntity::new)
        .orElseGet(() -> nesting.grouped(construct));
  }

  /** Whether a record of one component is a row that SQL null goes into, and no column type. */
  private boolean receivesNull(Target.Composite record) {
    Target.Field only = record.fields().getFirst();
    ResultColumn column = columns.getFirst();
    return only.target() instanceof Target.Scalar component
        && component.nullable()
        && column
            .name()
            .map(ColumnPicker::fold)
            .equals(Optional.of(ColumnPicker.fold(only.column())))
        && !fit.declaredType(column).map(ValueType::javaType).equals(Optional.of(record.type()));
  }

  /** Matches a record that is the result itself, or that fills the component {@code parent}. */
  private Mapping.Construct construct(Target.Composite record, Optional<Target.Field> parent) {
    ColumnPicker.Owner owner = picker.owner(record, parent);
    Map<String, Mapping> mappings = new HashMap<>();
    // Nested records go first: what they take is no longer ambiguous for the others.
    for (Target.Field field : record.fields()) {
      if (!(field.target() instanceof Target.Scalar)) {
        mappings.put(field.name(), nested(field, owner));
      }
    }
    for (Target.Field field : record.fields()) {
      mappings.computeIfAbsent(field.name(), _ -> value(field.target(), field, owner));
    }
    List<Mapping> components =
        record.fields().stream().map(Target.Field::name).map(mappings::get).toList();
    return new Mapping.Construct(record.type(), components, List.of(), Optional.empty());
  }

  private Mapping nested(Target.Field field, ColumnPicker.Owner owner) {
    if (field.target() instanceof Target.Many many) {
      Mapping element =
          many.element() instanceof Target.Scalar
              ? value(many.element(), field, owner)
              : construct((Target.Composite) many.element(), Optional.of(field));
      return nesting.children(many, element);
    }
    var record = (Target.Composite) field.target();
    Mapping.Construct construct = construct(record, Optional.of(field));
    return record.nullable() ? nesting.optional(construct) : construct;
  }

  private Mapping value(Target target, Target.Field field, ColumnPicker.Owner owner) {
    return value((Target.Scalar) target, picker.take(owner, field), owner.nameOf(field));
  }

  private Mapping value(Target.Scalar scalar, int position, String what) {
    ResultColumn column = columns.get(position - 1);
    fit.check(column, scalar.value(), what)
        .ifPresent(finding -> {
          throw new Mismatch(finding.at(sql, column.span()));
        });
    return new Mapping.Value(
        scalar.value(), position, scalar.nullable(), column.type().isPresent());
  }

  private boolean startsWithWhole(Entity entity, Mapping.Construct construct) {
    return IntStream.range(0, entity.components().size())
        .allMatch(i ->
            construct.components().get(i) instanceof Mapping.Value value
                && value.position() == i + 1
                && value.typed()
                && (!columns.get(i).nullable() || entity.components().get(i).column().nullable()));
  }
}
