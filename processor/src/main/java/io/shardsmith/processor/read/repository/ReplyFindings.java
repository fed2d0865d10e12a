package io.shardsmith.processor.read.repository;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.Tag;

/** The wording of what can be wrong with a method's return type. */
final class ReplyFindings {
  private ReplyFindings() {}

  static Finding unreadable(String what, JavaType type) {
    return mismatch("%s is %s, which no row can be read into".formatted(what, type.display()))
        .withHelp(
            "use a column type or a record, or an Optional, List, Set, Stream or Page of one");
  }

  static Finding invisible(JavaType type, String packageName) {
    return MethodFindings.invalid(
            "generated code in %s cannot see %s".formatted(packageName, type.display()))
        .withHelp("make it public");
  }

  static Finding tooLarge(JavaType type, int depth, int components) {
    return mismatch("the result nests too many records at " + type.display())
        .withNote("it can have %d levels and %d components".formatted(depth, components))
        .withHelp("use a record that does not contain itself");
  }

  static Finding ofEntityWrite(JavaType type, String alternative) {
    return mismatch("this write cannot return " + type.display())
        .withHelp("return void, an int or long count, or " + alternative);
  }

  static Finding noRows(JavaType type) {
    return mismatch("this statement gives no rows to make " + type.display() + " from")
        .withHelp("return void, an int or long count, or boolean; or add a `returning` clause");
  }

  static Finding voidRead() {
    return mismatch("this method reads rows and returns nothing").withHelp("return them");
  }

  static Finding onlyForReads(JavaType type) {
    return mismatch("only a read can return " + type.display())
        .withHelp("return one row, an Optional, a List or a Set");
  }

  static Finding notForUnchecked(JavaType type) {
    return mismatch("@Unchecked SQL cannot return " + type.display())
        .withHelp("return one row, an Optional, a List, a Set or a Stream");
  }

  static Finding partialOf(JavaType type) {
    return mismatch("a Partial cannot hold " + type.display())
        .withNote("a node could go missing or come back while its rows are still being read")
        .withHelp("return a Partial of a List");
  }

  static Finding childrenInParts(JavaType type) {
    return mismatch(type.display() + " could hand out a parent before all its children are read")
        .withHelp("return a List; or read the parents alone, then their children with `in (:ids)`");
  }

  static Finding childrenWithLimit(JavaType type) {
    return mismatch(
            "LIMIT and OFFSET count joined rows, so a %s could lose children"
                .formatted(type.display()))
        .withHelp("limit the parents in a derived table, and join their children to that");
  }

  private static Finding mismatch(String problem) {
    return Finding.error(Tag.TYPE_MISMATCH, problem);
  }
}
