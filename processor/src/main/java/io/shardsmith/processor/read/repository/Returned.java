package io.shardsmith.processor.read.repository;

import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.plan.method.Container;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.type.TypeKind;

/**
 * A return type that can hold rows.
 *
 * @param partial whether the container is inside a {@code Partial}
 * @param row the type of each row
 */
record Returned(Container container, boolean partial, Typed row) {
  private static final Map<String, Container> CONTAINERS =
      Map.of(
          "java.util.Optional", Container.OPTIONAL,
          "java.util.List", Container.LIST,
          "java.util.Set", Container.SET,
          "java.util.stream.Stream", Container.STREAM,
          "io.shardsmith.runtime.Page", Container.PAGE);

  /** Nothing if the method is void. */
  static Optional<Returned> of(Declaration method) {
    Typed type = method.returned();
    if (type.mirror().getKind() == TypeKind.VOID) {
      return Optional.empty();
    }
    boolean partial = type.is("io.shardsmith.runtime.Partial");
    Typed whole = partial ? argumentOf(type, method) : type;
    Container container =
        whole.javaType() instanceof JavaType.Declared declared
            ? CONTAINERS.getOrDefault(declared.qualifiedName(), Container.BARE)
            : Container.BARE;
    if (partial && (container == Container.STREAM || container == Container.PAGE)) {
      throw method.refuse(ReplyFindings.partialOf(whole.javaType()));
    }
    Typed row = container == Container.BARE ? whole : argumentOf(whole, method);
    // An Optional is empty for SQL null, which is what max() gives for no rows.
    boolean nullable = row.nullable() || container == Container.OPTIONAL;
    return Optional.of(
        new Returned(container, partial, new Typed(row.mirror(), nullable, row.nullMarked())));
  }

  private static Typed argumentOf(Typed type, Declaration method) {
    return type.argument()
        .orElseThrow(() -> method.refuse(ReplyFindings.unreadable("the result", type.javaType())));
  }
}
