package io.shardsmith.processor.read;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * One use of an annotation. Its getters apply defaults, and throw {@link UnresolvedTypeException}
 * for a value that the compiler could not resolve.
 */
public record Annotated(Element element, AnnotationMirror mirror) {

  public static Optional<Annotated> find(Element element, Class<? extends Annotation> type) {
    return first(element, type.getCanonicalName()).map(mirror -> new Annotated(element, mirror));
  }

  public static boolean has(Element element, Class<? extends Annotation> type) {
    return find(element, type).isPresent();
  }

  /** Every use of a repeatable annotation, whose container is its nested {@code List}. */
  public static List<Annotated> all(Element element, Class<? extends Annotation> type) {
    List<Annotated> uses = new ArrayList<>();
    find(element, type).ifPresent(uses::add);
    first(element, type.getCanonicalName() + ".List")
        .map(container -> new Annotated(element, container).list("value", AnnotationMirror.class))
        .ifPresent(mirrors -> mirrors.forEach(mirror -> uses.add(new Annotated(element, mirror))));
    return uses;
  }

  static Optional<AnnotationMirror> first(AnnotatedConstruct construct, String qualifiedName) {
    for (AnnotationMirror mirror : construct.getAnnotationMirrors()) {
      if (JavaTypes.element(mirror.getAnnotationType())
          .getQualifiedName()
          .contentEquals(qualifiedName)) {
        return Optional.of(mirror);
      }
    }
    return Optional.empty();
  }

  /** The annotation's name, without the at sign. */
  public String simpleName() {
    return mirror.getAnnotationType().asElement().getSimpleName().toString();
  }

  public String string(String name) {
    return get(name, String.class);
  }

  public List<String> strings(String name) {
    return list(name, String.class);
  }

  /** A primitive's box, a {@code TypeMirror}, an enum's {@code VariableElement} and so on. */
  public <T> T get(String name, Class<T> type) {
    return cast(value(name), name, type);
  }

  public <T> List<T> list(String name, Class<T> type) {
    AnnotationValue value = value(name);
    return value.getValue() instanceof List<?> values
        ? values.stream().map(each -> cast((AnnotationValue) each, name, type)).toList()
        : List.of(cast(value, name, type));
  }

  /** The value as written, if it was. */
  Optional<AnnotationValue> written(String name) {
    for (var entry : mirror.getElementValues().entrySet()) {
      if (entry.getKey().getSimpleName().contentEquals(name)) {
        return Optional.of(entry.getValue());
      }
    }
    return Optional.empty();
  }

  private AnnotationValue value(String name) {
    return written(name).or(() -> defaultValue(name)).orElseThrow(() -> unresolved(name));
  }

  private Optional<AnnotationValue> defaultValue(String name) {
    return ElementFilter.methodsIn(mirror.getAnnotationType().asElement().getEnclosedElements())
        .stream()
        .filter(attribute -> attribute.getSimpleName().contentEquals(name))
        .findFirst()
        .map(ExecutableElement::getDefaultValue);
  }

  private <T> T cast(AnnotationValue value, String name, Class<T> type) {
    Object content = value.getValue();
    // Both javac and ecj stand this string in for a constant or class that they cannot resolve.
    if (!type.isInstance(content)
        || content.equals("<error>")
        || (content instanceof TypeMirror named && named.getKind() == TypeKind.ERROR)) {
      throw unresolved(name);
    }
    return type.cast(content);
  }

  private UnresolvedTypeException unresolved(String name) {
    return new UnresolvedTypeException(
        "the %s of @%s on %s".formatted(name, simpleName(), element.getSimpleName()));
  }
}
