package io.shardsmith.processor.read;

import io.shardsmith.processor.check.schema.DatabaseFindings;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/**
 * Micronaut does not intercept databases and repositories, so a transaction's annotation on one
 * would do nothing.
 */
public final class UninterceptedTypes {
  private static final Set<String> TRANSACTIONS =
      Set.of("jakarta.transaction.Transactional", "io.shardsmith.micronaut.ShardedTransaction");

  private UninterceptedTypes() {}

  public static void check(TypeElement type, Elements elements, Reporter reporter) {
    check(type, reporter);
    ElementFilter.methodsIn(elements.getAllMembers(type)).forEach(it -> check(it, reporter));
  }

  private static void check(Element element, Reporter reporter) {
    for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
      TypeElement annotation = JavaTypes.element(mirror.getAnnotationType());
      if (TRANSACTIONS.contains(annotation.getQualifiedName().toString())) {
        reporter.report(DatabaseFindings.notIntercepted(annotation.getSimpleName()), element);
      }
    }
  }
}
