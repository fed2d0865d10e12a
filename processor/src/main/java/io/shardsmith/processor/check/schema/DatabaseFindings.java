package io.shardsmith.processor.check.schema;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.Tag;

/** The wording of what can be wrong with a {@code @ShardedDatabase} interface. */
public final class DatabaseFindings {
  private DatabaseFindings() {}

  public static Finding notAnInterface() {
    return invalid("@ShardedDatabase needs an interface without type parameters")
        .withHelp("declare it as in: public interface Shop extends Database");
  }

  public static Finding notImplementable() {
    return invalid("generated code cannot implement a private or sealed interface")
        .withHelp("remove the modifier");
  }

  public static Finding notIntercepted(CharSequence annotation) {
    return invalid("@" + annotation + " has no effect on a database or a repository")
        .withHelp("move it to a method of a bean that calls this one");
  }

  public static Finding doesNotExtendDatabase() {
    return invalid("the interface does not extend io.shardsmith.runtime.Database")
        .withHelp("add: extends Database");
  }

  public static Finding noEntities() {
    return invalid("there are no entities").withHelp("list the @Table records in entities");
  }

  public static Finding notAnEntity(JavaType type) {
    return invalid(type.display() + " is not an entity")
        .withHelp("make it a record marked @Table, or take it out of entities");
  }

  public static Finding listedTwice(JavaType type) {
    return invalid(type.display() + " is listed twice").withHelp("list it once");
  }

  public static Finding notAnAccessor() {
    return invalid("an abstract method must take nothing and return a @Repository interface")
        .withHelp("mark the result's interface @Repository, or give this method a body");
  }

  public static Finding genericRepository(JavaType type) {
    return invalid("the repository " + type.display() + " has type parameters")
        .withHelp("return a @Repository interface that extends " + type.display());
  }

  public static Finding reservedAccessor(String name) {
    return invalid("generated code needs the name " + name + "() for itself")
        .withHelp("rename the method");
  }

  public static Finding notVisible(JavaType type) {
    return invalid(type.display() + " is not visible to the code generated in this package")
        .withHelp("make it public");
  }

  public static Finding converterNotCreatable(JavaType converter) {
    return invalid("generated code cannot create the converter " + converter.display())
        .withHelp(
            "make it a public class that is neither abstract, inner nor generic, with a public"
                + " constructor that takes and throws nothing");
  }

  public static Finding converterForStoredType(JavaType converter, JavaType type) {
    return invalid(
            "%s converts %s, which is stored as it is"
                .formatted(converter.display(), type.display()))
        .withHelp("wrap the values in a record of your own, and convert that");
  }

  public static Finding twoConverters(JavaType first, JavaType second, JavaType type) {
    return invalid(
            "%s and %s both convert %s"
                .formatted(first.display(), second.display(), type.display()))
        .withHelp("keep one of them");
  }

  public static Finding converterToUnsupported(JavaType converter, JavaType stored) {
    return invalid(
            "%s converts to %s, which does not fit a column"
                .formatted(converter.display(), stored.display()))
        .withHelp("convert to a String, a number, a byte[], a UUID or a java.time type");
  }

  public static Finding unresolved(String what) {
    return invalid("cannot resolve " + what)
        .withHelp("fix the compiler's other errors, or add the dependency that has it");
  }

  public static Finding cannotWrite(String cause) {
    return invalid("cannot write a generated file: " + cause)
        .withHelp(
            "if a class of that name exists, or another database in this package has the same"
                + " simple name, rename one of them");
  }

  public static Finding internalError(String stackTrace) {
    return invalid("Shardsmith failed on this database")
        .withNote(stackTrace)
        .withHelp("this is a fault in Shardsmith, not in your code: please report it");
  }

  private static Finding invalid(String problem) {
    return Finding.error(Tag.INVALID_DATABASE, problem);
  }
}
