package io.shardsmith.processor.read.repository;

import static java.util.stream.Collectors.joining;

import io.shardsmith.annotations.Json;
import io.shardsmith.processor.model.Excerpt;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Tag;
import io.shardsmith.processor.model.ValueType;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.plan.method.Input;
import io.shardsmith.processor.plan.method.Inputs;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.JavaTypes;
import io.shardsmith.processor.read.ReadContext;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;

/** Finds what one method's SQL can take from its parameters. */
final class InputReader {
  private static final String PAGE_REQUEST = "io.shardsmith.runtime.PageRequest";
  private static final Pattern PATH = Pattern.compile(":([\\p{javaJavaIdentifierPart}.]+)");

  /** The most names in a path, which a record that contains itself does not bound. */
  private static final int MAX_PATH = 16;

  private final ReadContext context;
  private final Map<String, Input> bindable = new LinkedHashMap<>();
  private final Map<String, JavaType> unbindable = new HashMap<>();
  private final NavigableSet<String> mentioned = new TreeSet<>();
  private final Map<Role, String> roles = new EnumMap<>(Role.class);

  /** What a parameter that SQL does not name is for. */
  private enum Role {
    PAGE_REQUEST,
    CONDITION,
    SORT
  }

  /** Reads the parameters. The SQL says only how deep into their records to look. */
  InputReader(ReadContext context, Declaration method, String sql) {
    this.context = context;
    PATH.matcher(sql).results().forEach(path -> mentioned.add(path.group(1)));
    for (Declaration.Declared parameter : method.parameters()) {
      roleOf(parameter.type())
          .ifPresentOrElse(role -> assign(role, parameter), () -> addParameter(parameter));
    }
  }

  Inputs inputs() {
    return new Inputs(bindable, named(Role.PAGE_REQUEST), named(Role.CONDITION), named(Role.SORT));
  }

  /** Whether the SQL is meant to name this parameter. */
  boolean isForSql(Declaration.Declared parameter) {
    return !roles.containsValue(parameter.name());
  }

  /** The planner's error, made exact if it is about a path that exists but fits no column. */
  Finding explain(Finding error) {
    if (error.tag() != Tag.UNKNOWN_PARAMETER || error.excerpt().isEmpty()) {
      return error;
    }
    Excerpt excerpt = error.excerpt().get();
    String path = excerpt.sql().substring(excerpt.span().start() + 1, excerpt.span().end());
    JavaType type = unbindable.get(path);
    return type == null
        ? error
        : InputFindings.unbindable(path, type).at(excerpt.sql(), excerpt.span());
  }

  private Optional<String> named(Role role) {
    return Optional.ofNullable(roles.get(role));
  }

  private Optional<Role> roleOf(Typed type) {
    if (type.is(PAGE_REQUEST)) {
      return Optional.of(Role.PAGE_REQUEST);
    }
    if (type.is("org.jooq.Condition")) {
      return Optional.of(Role.CONDITION);
    }
    JavaType each = type.collectionElement(context.types()).orElse(type).javaType();
    return (each instanceof JavaType.Array(JavaType element) ? element : each)
                instanceof JavaType.Declared declared
            && Set.of("org.jooq.SortField", "org.jooq.OrderField")
                .contains(declared.qualifiedName())
        ? Optional.of(Role.SORT)
        : Optional.empty();
  }

  private void assign(Role role, Declaration.Declared parameter) {
    String earlier = roles.putIfAbsent(role, parameter.name());
    if (earlier != null) {
      throw new Refusal(InputFindings.sameRole(earlier, parameter.name()), parameter.element());
    }
    if (role != Role.PAGE_REQUEST && !Libraries.hasJooqIntegration(context.elements())) {
      throw new Refusal(InputFindings.noJooqIntegration(), parameter.element());
    }
  }

  private void addParameter(Declaration.Declared parameter) {
    var step = new Input.Step(parameter.name(), parameter.type().nullable());
    add(List.of(step), parameter.type(), parameter.element(), false);
    if (unbindable.containsKey(parameter.name()) && !isOpen(parameter.type())) {
      throw new Refusal(
          InputFindings.unbindable(parameter.name(), parameter.type().javaType()),
          parameter.element());
    }
    if (Annotated.has(parameter.element(), Json.class)
        && !(bindable.get(parameter.name()) instanceof Input.Scalar scalar
            && scalar.parameter().type() == SqlType.JSON)) {
      throw new Refusal(InputFindings.notJson(parameter.type().javaType()), parameter.element());
    }
  }

  private void add(List<Input.Step> access, Typed type, Element element, boolean ownerNullable) {
    String path = access.stream().map(Input.Step::name).collect(joining("."));
    Optional<ValueType> value = context.valueTypes().of(type.mirror());
    if (value.isPresent()) {
      var parameter =
          new Parameter.Value(
              path, storedType(value.get(), element), ownerNullable || type.admitsNull());
      bindable.put(path, new Input.Scalar(parameter, access, value.get()));
    } else {
      type.collectionElement(context.types())
          .flatMap(this::partsOf)
          .ifPresentOrElse(
              parts -> bindable.put(path, members(path, access, parts)),
              () -> unbindable.put(path, type.javaType()));
    }
    if (isOpen(type)
        && access.size() < MAX_PATH
        && (isMentionedBelow(path) || (value.isEmpty() && access.size() == 1))) {
      for (Typed.Member member : type.members(context.types())) {
        List<Input.Step> deeper = new ArrayList<>(access);
        deeper.add(new Input.Step(member.name(), member.type().nullable()));
        add(deeper, member.type(), member.element(), ownerNullable || type.nullable());
      }
    }
  }

  private static Input members(String path, List<Input.Step> access, List<Input.Part> parts) {
    List<SqlType> types = parts.stream().map(part -> part.type().sqlType()).toList();
    return new Input.Members(new Parameter.Collection(path, types), access, parts);
  }

  private Optional<List<Input.Part>> partsOf(Typed member) {
    Optional<ValueType> scalar = context.valueTypes().of(member.mirror());
    if (scalar.isPresent() || !isOpen(member)) {
      return scalar.map(type -> List.of(new Input.Part(Optional.empty(), type)));
    }
    List<Input.Part> parts = new ArrayList<>();
    for (Typed.Member component : member.members(context.types())) {
      Optional<ValueType> type = context.valueTypes().of(component.type().mirror());
      if (type.isEmpty()) {
        return Optional.empty();
      }
      parts.add(new Input.Part(Optional.of(component.name()), type.get()));
    }
    return parts.isEmpty() ? Optional.empty() : Optional.of(parts);
  }

  private static SqlType storedType(ValueType type, Element element) {
    return type.sqlType() == SqlType.TEXT && Annotated.has(element, Json.class)
        ? SqlType.JSON
        : type.sqlType();
  }

  /** Whether it is a record whose components generated code can reach. */
  private boolean isOpen(Typed type) {
    return type.isRecord()
        && JavaTypes.isVisibleFrom(
            context.database().type().packageName(), JavaTypes.element(type.mirror()));
  }

  private boolean isMentionedBelow(String path) {
    String next = mentioned.ceiling(path + ".");
    return next != null && next.startsWith(path + ".");
  }
}
