package io.shardsmith.processor.read.repository;

import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.plan.method.Operation.EntityWrite;
import io.shardsmith.processor.plan.method.Operation.EntityWrite.Kind;
import io.shardsmith.processor.plan.method.Reply;
import io.shardsmith.processor.read.ReadContext;
import java.util.List;
import java.util.Optional;

/** Reads {@code @Insert}, {@code @Update}, {@code @Upsert} and {@code @Delete} methods. */
final class EntityWriteReader {
  private final ReadContext context;

  EntityWriteReader(ReadContext context) {
    this.context = context;
  }

  EntityWrite read(Declaration method, Kind kind) {
    if (method.parameters().size() != 1) {
      throw method.refuse(MethodFindings.notOneEntity());
    }
    Declaration.Declared parameter = method.parameters().getFirst();
    Optional<Typed> element = parameter.type().collectionElement(context.types());
    JavaType written = element.orElse(parameter.type()).javaType();
    Entity entity =
        context
            .database()
            .entity(written)
            .orElseThrow(() ->
                new Refusal(
                    MethodFindings.notAnEntity(written, context.database()), parameter.element()));
    if (kind == Kind.UPSERT && entity.version().isPresent()) {
      throw method.refuse(MethodFindings.versionedUpsert(entity));
    }
    boolean many = element.isPresent();
    return new EntityWrite(kind, entity, many, reply(method, kind, entity, many));
  }

  private static Reply reply(Declaration method, Kind kind, Entity entity, boolean many) {
    JavaType returned = method.returned().javaType();
    JavaType stored =
        many
            ? new JavaType.Declared("java.util", List.of("List"), List.of(entity.type()))
            : entity.type();
    if (kind != Kind.DELETE && returned.equals(stored)) {
      return new Reply.Written();
    }
    String alternative = kind == Kind.DELETE ? "boolean" : stored.display();
    return ReplyReader.countOf(returned)
        .filter(count -> count != Reply.Count.BOOLEAN || kind == Kind.DELETE)
        .orElseThrow(() -> method.refuse(ReplyFindings.ofEntityWrite(returned, alternative)));
  }
}
