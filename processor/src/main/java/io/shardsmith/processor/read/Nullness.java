package io.shardsmith.processor.read;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.Element;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads JSpecify's annotations. */
public final class Nullness {
  private static final String NULLABLE = "org.jspecify.annotations.Nullable";
  private static final String NULL_MARKED = "org.jspecify.annotations.NullMarked";
  private static final String NULL_UNMARKED = "org.jspecify.annotations.NullUnmarked";

  private Nullness() {}

  public static boolean isNullable(TypeMirror type) {
    return has(type, NULLABLE);
  }

  public static boolean isNullable(RecordComponentElement component) {
    // For a record in a class file, javac puts type annotations on the accessor alone.
    return isNullable(component.asType())
        || (component.getAccessor() != null && isNullable(component.getAccessor().getReturnType()));
  }

  /** Another library's {@code @Nullable} on the component, which the user may take for ours. */
  public static Optional<String> otherNullable(RecordComponentElement component) {
    return Stream.<@Nullable AnnotatedConstruct>of(
            component, component.asType(), component.getAccessor())
        .filter(Objects::nonNull)
        .flatMap(construct -> construct.getAnnotationMirrors().stream())
        .map(mirror -> JavaTypes.element(mirror.getAnnotationType()).getQualifiedName().toString())
        .filter(name -> name.endsWith(".Nullable") && !name.equals(NULLABLE))
        .findFirst();
  }

  /** Whether the nearest enclosing marker, up to the module, is {@code @NullMarked}. */
  public static boolean isNullMarked(Element element) {
    for (Element e = element; e != null; e = e.getEnclosingElement()) {
      if (has(e, NULL_UNMARKED)) {
        return false;
      }
      if (has(e, NULL_MARKED)) {
        return true;
      }
    }
    return false;
  }

  private static boolean has(AnnotatedConstruct construct, String annotation) {
    return Annotated.first(construct, annotation).isPresent();
  }
}
