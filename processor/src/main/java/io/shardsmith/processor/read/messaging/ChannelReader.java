package io.shardsmith.processor.read.messaging;

import io.shardsmith.annotations.Message;
import io.shardsmith.annotations.Saga;
import io.shardsmith.processor.check.schema.DatabaseFindings;
import io.shardsmith.processor.model.Channel;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.JavaTypes;
import io.shardsmith.processor.read.ReadContext;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads the accessors that return {@code Messages} or {@code Sagas}. */
public final class ChannelReader {
  private static final Map<String, Class<? extends Annotation>> ANNOTATIONS =
      Map.of(
          "io.shardsmith.messaging.Messages",
          Message.class,
          "io.shardsmith.messaging.Sagas",
          Saga.class);
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\d_.$]{1,64}");

  /** A record, as a message or as a saga. */
  private record Use(TypeElement record, Class<? extends Annotation> annotation) {}

  private final ReadContext context;
  private final TypeElement root;
  private final Map<Use, SortedSet<String>> accessors = new HashMap<>();

  public ChannelReader(ReadContext context, TypeElement root) {
    this.context = context;
    this.root = root;
  }

  /** Takes an accessor if it is for a message or a saga, and says whether it was. */
  public boolean accept(ExecutableElement method, TypeMirror result) {
    JavaType type = JavaTypes.of(result);
    Class<? extends Annotation> annotation =
        type instanceof JavaType.Declared declared
            ? ANNOTATIONS.get(declared.qualifiedName())
            : null;
    if (annotation == null) {
      return false;
    }
    Optional<TypeElement> record =
        ((DeclaredType) result)
            .getTypeArguments().stream()
                .filter(argument ->
                    argument.getKind() == TypeKind.DECLARED && method.getParameters().isEmpty())
                .map(JavaTypes::element)
                .filter(it ->
                    it.getKind() == ElementKind.RECORD
                        && it.getTypeParameters().isEmpty()
                        && Annotated.has(it, annotation))
                .findFirst();
    if (record.isEmpty()) {
      context
          .reporter()
          .report(ChannelFindings.notAChannel(type, annotation.getSimpleName()), method);
    } else if (!context.valueTypes().isVisible(record.get())) {
      context.reporter().report(DatabaseFindings.notVisible(JavaTypes.of(record.get())), method);
    } else {
      accessors
          .computeIfAbsent(new Use(record.get(), annotation), _ -> new TreeSet<>())
          .add(method.getSimpleName().toString());
    }
    return true;
  }

  /** The channels that have no errors, in the order of their accessors' names. */
  public List<Channel> read() {
    var channels = new ArrayList<Channel>();
    var named = new HashMap<String, JavaType>();
    for (var each :
        accessors.entrySet().stream()
            .sorted(Comparator.comparing(it -> it.getValue().first()))
            .toList()) {
      TypeElement record = each.getKey().record();
      Annotated use = Annotated.find(record, each.getKey().annotation()).orElseThrow();
      String stated = use.string("name").strip();
      String name = stated.isEmpty() ? record.getSimpleName().toString() : stated;
      JavaType other = named.putIfAbsent(use.simpleName() + " " + name, JavaTypes.of(record));
      if (other != null || !NAME.matcher(name).matches()) {
        context
            .reporter()
            .report(
                other == null
                    ? ChannelFindings.badName(name)
                    : ChannelFindings.nameTaken(name, other),
                use,
                "name");
      } else {
        new RecordReader(context, root, record)
            .read(use, name, List.copyOf(each.getValue()))
            .ifPresent(channels::add);
      }
    }
    return channels;
  }
}
