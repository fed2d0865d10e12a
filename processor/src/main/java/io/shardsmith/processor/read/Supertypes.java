package io.shardsmith.processor.read;

import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Searches what a type extends and implements. */
final class Supertypes {
  private Supertypes() {}

  /**
   * The type as a subtype of the named one, with that one's type arguments.
   *
   * @throws UnresolvedTypeException if any supertype does not exist yet
   */
  static Optional<DeclaredType> find(Types types, TypeMirror type, String qualifiedName) {
    TypeElement element = JavaTypes.element(type);
    if (element.getQualifiedName().contentEquals(qualifiedName)) {
      return Optional.of((DeclaredType) type);
    }
    // directSupertypes leaves out an interface that is unresolved.
    Stream.concat(Stream.of(element.getSuperclass()), element.getInterfaces().stream())
        .filter(supertype -> supertype.getKind() != TypeKind.NONE)
        .forEach(JavaTypes::of);
    Optional<DeclaredType> found = Optional.empty();
    for (TypeMirror supertype : types.directSupertypes(type)) {
      Optional<DeclaredType> above = find(types, supertype, qualifiedName);
      found = found.isPresent() ? found : above;
    }
    return found;
  }
}
