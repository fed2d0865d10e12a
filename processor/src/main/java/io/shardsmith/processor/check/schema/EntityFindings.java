package io.shardsmith.processor.check.schema;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.Suggestions;
import io.shardsmith.processor.model.Tag;
import java.util.List;

/** The wording of what can be wrong with an entity and its columns. */
public final class EntityFindings {
  private EntityFindings() {}

  public static Finding notAPlainRecord() {
    return invalid("an entity must be a record without type parameters")
        .withHelp("declare it as in: record Customer(@Id @ShardKey long id, String name) {}");
  }

  public static Finding noShardKey() {
    return invalid("nothing says which node holds a row")
        .withHelp("mark a component @ShardKey, or mark the entity @Replicated");
  }

  public static Finding replicatedWith(String annotation) {
    return invalid("a @Replicated table is whole on every node, so it takes no @" + annotation)
        .withHelp("remove one of the two");
  }

  public static Finding noId() {
    return invalid("a @Replicated table needs a primary key").withHelp("mark a component @Id");
  }

  public static Finding unsupportedType(JavaType type) {
    return invalid(type.display() + " does not fit a column")
        .withNote(
            "a column holds a primitive or its box, String, BigDecimal, UUID, byte[], a java.time"
                + " value, an enum, or a record with one such component that is not @Nullable")
        .withNote("an enum or record must be visible from the database's package")
        .withHelp(
            type.display().startsWith("Optional")
                ? "use JSpecify's @Nullable in place of Optional"
                : "use one of those, or name a Converter in @ShardedDatabase(converters = ...)");
  }

  public static Finding foreignNullable(String annotation) {
    return invalid("@" + annotation + " does not make a column nullable")
        .withHelp("use org.jspecify.annotations.Nullable");
  }

  public static Finding jsonNeedsText(JavaType type) {
    return invalid("@Json needs text, and " + type.display() + " is not stored as JSON text")
        .withHelp("use a String, or register a Converter from this type to String");
  }

  public static Finding inapplicable(String attribute, JavaType type) {
    return invalid(attribute + " does not apply to " + type.display()).withHelp("remove it");
  }

  public static Finding outOfRange(String attribute, int value, int min, int max) {
    return invalid("%s is %s, and must be from %s to %s".formatted(attribute, value, min, max))
        .withHelp("give a " + attribute + " in that range, or none");
  }

  public static Finding scaleWithoutPrecision() {
    return invalid("a scale needs a precision").withHelp("add one, as in precision = 12");
  }

  static Finding notOneFragment(String attribute, String sql, Span span) {
    return Finding.error(Tag.SQL_SYNTAX, attribute + " must be one whole piece of SQL")
        .at(sql, span)
        .withHelp("close each quote and parenthesis, and leave out comments and semicolons");
  }

  public static Finding extraColumnNeedsValue(String name) {
    return invalid("entity writes have no value for the extra column " + name)
        .withHelp("make it nullable, or give it a defaultValue");
  }

  public static Finding badVersion() {
    return invalid(
            "a @Version must be a short, int or long that is never null, and is no key or id")
        .withHelp("add a component such as: @Version int version");
  }

  public static Finding secondVersion(String first) {
    return invalid("the entity already has a @Version, " + first).withHelp("keep one of them");
  }

  static Finding badId(String reason) {
    return invalid("an @Id cannot be " + reason).withHelp("identify the row by another component");
  }

  public static Finding tooMany(String what, int count, int max) {
    return invalid("there are %s %s, and the limit is %s".formatted(count, what, max))
        .withHelp("use fewer");
  }

  static Finding malformedName(String kind, String name) {
    return invalid("\"%s\" is not a valid %s name".formatted(name, kind))
        .withHelp("state a name of letters, digits and underscores that starts with no digit");
  }

  static Finding longName(String kind, String name, int max) {
    return invalid("the %s name %s is longer than %s bytes".formatted(kind, name, max))
        .withHelp("state a shorter name");
  }

  static Finding reservedName(String kind, String name, String owner) {
    return invalid("the %s name %s is reserved by %s".formatted(kind, name, owner))
        .withHelp("state another name");
  }

  public static Finding nameTaken(String name, String owner) {
    return invalid("the name %s is already that of %s".formatted(name, owner))
        .withHelp("state another name for one of them, or remove one");
  }

  public static Finding notListed(JavaType type, String database) {
    return invalid("%s is not an entity of %s".formatted(type.display(), database))
        .withHelp("add it to the entities of @ShardedDatabase");
  }

  public static Finding unknownComponent(String name, String entity, List<String> choices) {
    return Finding.error(Tag.UNKNOWN_COLUMN, entity + " has no component \"" + name + "\"")
        .withHelp(Suggestions.help(name, choices, "components of " + entity));
  }

  public static Finding namedTwice(String name) {
    return invalid(name + " is named twice").withHelp("name it once");
  }

  public static Finding componentsOnComponent(String annotation) {
    return invalid("on a component, @" + annotation + " takes no list of components")
        .withHelp("remove the list, or move the annotation to the record");
  }

  public static Finding noComponents(String annotation) {
    return invalid("on a record, @" + annotation + " must name its components")
        .withHelp("name them, or move the annotation to a component");
  }

  static Finding indexTooWide(String what, int bytes, int max) {
    return invalid(
            "%s can take %s bytes, and MariaDB indexes at most %s".formatted(what, bytes, max))
        .withNote("a character takes up to 4 bytes, and a key's length is 255 unless stated")
        .withHelp("state shorter lengths with @Column(length = ...)");
  }

  static Finding badTerm(String column, String reason) {
    return invalid("a global index cannot hold %s, which is %s".formatted(column, reason))
        .withNote("entries are placed by hash, so equal terms must have equal bytes")
        .withHelp("index a text, number, UUID or time component in its usual SQL type");
  }

  public static Finding globalIndexOnReplicated() {
    return invalid("a @Replicated table is whole on every node, so it needs no global index")
        .withHelp("use @LocalIndex");
  }

  public static Finding extraColumnInTerm(String column) {
    return invalid("a global index cannot hold the extra column " + column)
        .withHelp("make it a component, so that entity writes can keep the index");
  }

  public static Finding eventualIgnoringCase() {
    return invalid("an eventual index cannot ignore case")
        .withHelp("remove eventual or ignoreCase");
  }

  public static Finding defaultDiffersByCopy(String column) {
    return invalid("the default of " + column + " could differ between the copies of this table")
        .withNote(
            "it cannot be copied, since the column is unique, refers to a row or has a vendor's type")
        .withHelp("make it a component, and give it its value in Java");
  }

  static Finding nothingToFold() {
    return invalid("this index has no text whose case it could ignore")
        .withHelp("remove ignoreCase");
  }

  static Finding tooLongToFold(String column) {
    return invalid("the name " + column + " is too long for a case-insensitive term")
        .withHelp("give the column a name of at most 45 bytes");
  }

  private static Finding invalid(String problem) {
    return Finding.error(Tag.INVALID_ENTITY, problem);
  }
}
