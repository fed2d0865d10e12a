package io.shardsmith.processor.read.repository;

import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.read.JavaTypes;
import io.shardsmith.processor.read.Nullness;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;

/**
 * A use of a type, with the type arguments of whatever declares it filled in.
 *
 * @param nullable whether it is marked {@code @Nullable}
 * @param nullMarked whether it is written under {@code @NullMarked}
 */
record Typed(TypeMirror mirror, boolean nullable, boolean nullMarked) {

  /** A component of a record. */
  record Member(RecordComponentElement element, Typed type) {
    String name() {
      return element.getSimpleName().toString();
    }
  }

  /** The use that is written as {@code declared} at an element, and stands for {@code resolved}. */
  static Typed of(TypeMirror resolved, TypeMirror declared, Element at) {
    return new Typed(
        resolved,
        Nullness.isNullable(declared) || Nullness.isNullable(resolved),
        Nullness.isNullMarked(at));
  }

  JavaType javaType() {
    return JavaTypes.of(mirror);
  }

  boolean admitsNull() {
    return !mirror.getKind().isPrimitive() && (nullable || !nullMarked);
  }

  /** Whether it is exactly this class, with any type arguments. */
  boolean is(String qualifiedName) {
    return javaType() instanceof JavaType.Declared declared
        && declared.qualifiedName().equals(qualifiedName);
  }

  boolean isRecord() {
    return mirror.getKind() == TypeKind.DECLARED
        && JavaTypes.element(mirror).getKind() == ElementKind.RECORD;
  }

  /** The only type argument, or the upper bound of one that is a wildcard. */
  Optional<Typed> argument() {
    if (mirror.getKind() != TypeKind.DECLARED
        || ((DeclaredType) mirror).getTypeArguments().size() != 1) {
      return Optional.empty();
    }
    TypeMirror argument = ((DeclaredType) mirror).getTypeArguments().getFirst();
    return Optional.ofNullable(
            argument.getKind() == TypeKind.WILDCARD
                ? ((WildcardType) argument).getExtendsBound()
                : argument)
        .map(type -> new Typed(type, Nullness.isNullable(type), nullMarked));
  }

  /** The type of the members, if this is any kind of {@code Collection}. */
  Optional<Typed> collectionElement(Types types) {
    if (mirror.getKind() != TypeKind.DECLARED) {
      return Optional.empty();
    }
    if (is("java.util.Collection") || is("java.util.List") || is("java.util.Set")) {
      return argument();
    }
    return types.directSupertypes(mirror).stream()
        .flatMap(parent -> new Typed(parent, false, nullMarked).collectionElement(types).stream())
        .findFirst();
  }

  /** A record's components. */
  List<Member> members(Types types) {
    List<Member> members = new ArrayList<>();
    for (RecordComponentElement component : JavaTypes.element(mirror).getRecordComponents()) {
      TypeMirror type =
          ((DeclaredType) mirror).getTypeArguments().isEmpty()
              ? component.asType()
              : ((ExecutableType) types.asMemberOf((DeclaredType) mirror, component.getAccessor()))
                  .getReturnType();
      boolean marked = Nullness.isNullable(component) || Nullness.isNullable(type);
      members.add(new Member(component, new Typed(type, marked, Nullness.isNullMarked(component))));
    }
    return members;
  }
}
