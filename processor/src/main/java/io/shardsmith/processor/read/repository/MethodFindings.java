package io.shardsmith.processor.read.repository;

import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.Suggestions;
import io.shardsmith.processor.model.Tag;
import java.util.List;

/** The wording of what can be wrong with a repository, and with its methods' annotations. */
final class MethodFindings {
  private MethodFindings() {}

  static Finding sealed() {
    return invalid("a sealed interface cannot be implemented by generated code")
        .withHelp("remove `sealed`");
  }

  static Finding tooManyMethods(int limit) {
    return invalid("a repository can have at most " + limit + " abstract methods")
        .withHelp("split it into several repositories");
  }

  static Finding noOperation() {
    return invalid("nothing says what this method does")
        .withHelp(
            "add @Query, @Find, @Insert, @Update, @Upsert, @Delete or @ChangeKey, or give it a body");
  }

  static Finding conflict(Class<?> first, Class<?> second) {
    return invalid(
            "@%s cannot go with @%s".formatted(second.getSimpleName(), first.getSimpleName()))
        .withHelp("remove one of them");
  }

  static Finding annotatedBody(Class<?> annotation) {
    return invalid(
            "@%s has no effect on a method with a body".formatted(annotation.getSimpleName()))
        .withHelp("remove the annotation or the body");
  }

  static Finding inheritedTwice(List<? extends CharSequence> interfaces) {
    return invalid("both " + String.join(" and ", interfaces) + " say what this method does")
        .withHelp("declare it again in the repository, with the annotations that you mean");
  }

  static Finding genericMethod() {
    return invalid("a method with type parameters cannot be checked")
        .withHelp(
            "name its types, or move the type parameters to an interface that this one extends");
  }

  static Finding notOneEntity() {
    return invalid("this method must take one entity, or one collection of entities")
        .withHelp("to write by key or by condition, use @Query");
  }

  static Finding notAnEntity(JavaType type, DatabaseModel database) {
    List<String> entities = database.entities().stream().map(e -> e.type().simpleName()).toList();
    String name = database.type().simpleName();
    return invalid("%s is not an entity of %s".formatted(type.display(), name))
        .withHelp("use one that its @ShardedDatabase lists, or list this one")
        .withHelp(Suggestions.help(type.display(), entities, "entities of " + name));
  }

  static Finding versionedUpsert(Entity entity) {
    return invalid("@Upsert would overwrite a newer version of " + entity.type().simpleName())
        .withHelp("use @Insert for a new row and @Update for an existing one");
  }

  static Finding notCacheable(String what) {
    return invalid(what + " cannot be cached").withHelp("remove @Cached");
  }

  static Finding notPositive(String attribute) {
    return invalid("the " + attribute + " of @Cached must be positive")
        .withHelp("raise it, or remove @Cached");
  }

  static Finding noCaffeine() {
    return invalid("@Cached needs Caffeine, which this code cannot see")
        .withHelp("add the dependency com.github.ben-manes.caffeine:caffeine")
        .withHelp("in a module, also add `requires com.github.benmanes.caffeine`");
  }

  static Finding invalid(String problem) {
    return Finding.error(Tag.INVALID_REPOSITORY, problem);
  }
}
