package io.shardsmith.processor.read.messaging;

import io.shardsmith.annotations.Message;
import io.shardsmith.processor.model.Channel;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Component;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.ValueType;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.JavaTypes;
import io.shardsmith.processor.read.Nullness;
import io.shardsmith.processor.read.ReadContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Reads one {@code @Message} or {@code @Saga} record, and stops at its first mistake. */
final class RecordReader {
  private final ReadContext context;
  private final TypeElement root;
  private final TypeElement record;
  private final List<Component> components = new ArrayList<>();

  /** Ends the reading of a record, whose mistake has been reported. */
  private static final class Reported extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  RecordReader(ReadContext context, TypeElement root, TypeElement record) {
    this.context = context;
    this.root = root;
    this.record = record;
  }

  Optional<Channel> read(Annotated use, String name, List<String> accessors) {
    try {
      record.getRecordComponents().forEach(component -> components.add(component(component)));
      Channel.Kind kind =
          use.simpleName().equals(Message.class.getSimpleName()) ? message(use) : saga(use);
      return Optional.of(new Channel(JavaTypes.of(record), name, components, kind, accessors));
    } catch (Reported _) {
      return Optional.empty();
    }
  }

  private Component component(RecordComponentElement element) {
    ValueType type =
        context
            .valueTypes()
            .of(element.asType())
            .orElseThrow(
                () -> refuse(ChannelFindings.unsupported(JavaTypes.of(element.asType())), element));
    String name = element.getSimpleName().toString();
    Column column = Column.of(name, type.sqlType());
    return new Component(
        name,
        type,
        Nullness.isNullable(element) && !type.isPrimitive() ? column.asNullable() : column);
  }

  private Channel.Kind message(Annotated use) {
    int attempts = use.get("attempts", Integer.class);
    if (attempts < 1) {
      throw refuse(ChannelFindings.noAttempts(), record);
    }
    handler(Channel.Message.HANDLER);
    return new Channel.Message(key(use, "from", "fromKey"), key(use, "to", "toKey"), attempts);
  }

  private Channel.Kind saga(Annotated use) {
    var steps = new ArrayList<Channel.Step>();
    List<AnnotationMirror> written = use.list("value", AnnotationMirror.class);
    if (written.isEmpty()) {
      throw refuse(ChannelFindings.noSteps(), record);
    }
    for (AnnotationMirror mirror : written) {
      var step = new Annotated(record, mirror);
      String run = handler(step.string("run").strip());
      Optional<String> undo =
          Optional.of(step.string("undo").strip())
              .filter(name -> !name.isEmpty())
              .map(this::handler);
      if (steps.stream().anyMatch(earlier -> earlier.run().equals(run))) {
        throw refuse(ChannelFindings.stepTwice(run), record);
      }
      if (undo.isEmpty() && steps.size() < written.size() - 1) {
        throw refuse(ChannelFindings.noUndo(run), record);
      }
      steps.add(new Channel.Step(key(step, "on", "key"), run, undo));
    }
    return new Channel.Saga(steps);
  }

  private Channel.Key key(Annotated use, String entityAttribute, String keyAttribute) {
    JavaType type = JavaTypes.of(use.get(entityAttribute, TypeMirror.class));
    Entity entity =
        context
            .database()
            .entity(type)
            .filter(it -> it.table().isSharded())
            .orElseThrow(() -> refuse(ChannelFindings.notSharded(type), record));
    List<String> names = components.stream().map(Component::name).toList();
    var positions = new ArrayList<Integer>();
    for (String name : use.strings(keyAttribute)) {
      positions.add(names.indexOf(name.strip()));
      if (positions.getLast() < 0) {
        throw refuse(ChannelFindings.unknownComponent(name, names), record);
      }
    }
    List<Component> given = positions.stream().map(components::get).toList();
    List<Component> wanted =
        entity.table().shardKey().stream()
            .map(column -> entity.componentOf(column).orElseThrow())
            .toList();
    if (!typesOf(given).equals(typesOf(wanted))
        || given.stream().anyMatch(it -> it.column().nullable())) {
      throw refuse(ChannelFindings.keyDoesNotFit(given, entity.table(), wanted), record);
    }
    return new Channel.Key(entity.table(), positions);
  }

  /** A result would be ignored, so a method that reports failure by one is refused. */
  private String handler(String name) {
    JavaType.Declared database = context.database().type();
    boolean found =
        ElementFilter.methodsIn(context.elements().getAllMembers(record)).stream()
            .filter(method ->
                method.getSimpleName().contentEquals(name) && method.getParameters().size() == 1)
            .filter(method ->
                method.getReturnType().getKind() == TypeKind.VOID
                    && !method.getModifiers().contains(Modifier.STATIC))
            .filter(method -> JavaTypes.isVisibleFrom(database.packageName(), method))
            .map(method ->
                (ExecutableType) context.types().asMemberOf((DeclaredType) record.asType(), method))
            .anyMatch(method ->
                context.types().isAssignable(root.asType(), method.getParameterTypes().getFirst()));
    if (!found) {
      throw refuse(ChannelFindings.noHandler(name, database), record);
    }
    return name;
  }

  private static List<JavaType> typesOf(List<Component> key) {
    return key.stream().map(component -> component.type().javaType().boxed()).toList();
  }

  private Reported refuse(Finding finding, Element place) {
    context.reporter().report(finding, place);
    return new Reported();
  }
}
