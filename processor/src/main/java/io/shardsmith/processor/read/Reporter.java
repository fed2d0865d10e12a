package io.shardsmith.processor.read;

import io.shardsmith.processor.model.Finding;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.Messager;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Collects the findings about one database. They are printed only at the end, since a round that
 * meets an unresolved type is abandoned and done again.
 */
public final class Reporter {
  private record Message(
      Diagnostic.Kind kind,
      String text,
      Element element,
      @Nullable AnnotationMirror annotation,
      @Nullable AnnotationValue value) {}

  private final Set<Message> messages = new LinkedHashSet<>();
  private final Set<String> sourceTypes;
  private int errors;

  /**
   * Creates a reporter.
   *
   * @param sourceTypes the qualified names of the top-level types that are being compiled
   */
  public Reporter(Set<String> sourceTypes) {
    this.sourceTypes = sourceTypes;
  }

  /** Reports at an element. The message names it, as in {@code Orders.open}. */
  public void report(Finding finding, Element element) {
    add(finding, subjectOf(element), element, null, null);
  }

  /** Reports at an annotation. */
  public void report(Finding finding, Annotated at) {
    add(finding, subjectOf(at.element()), at.element(), at.mirror(), null);
  }

  /** Reports at one of an annotation's values. */
  public void report(Finding finding, Annotated at, String attribute) {
    report(finding, subjectOf(at.element()), at, attribute);
  }

  /** Reports under another name, such as that of the repository that inherits a method. */
  public void report(Finding finding, String subject, Element element) {
    add(finding, subject, element, null, null);
  }

  public void report(Finding finding, String subject, Annotated at, String attribute) {
    add(finding, subject, at.element(), at.mirror(), at.written(attribute).orElse(null));
  }

  /** How many errors there have been, so that a reader can tell whether it added any. */
  public int errorCount() {
    return errors;
  }

  public void printTo(Messager messager) {
    for (Message m : messages) {
      messager.printMessage(m.kind(), m.text(), m.element(), m.annotation(), m.value());
    }
  }

  private void add(
      Finding finding,
      String subject,
      Element element,
      @Nullable AnnotationMirror annotation,
      @Nullable AnnotationValue value) {
    if (finding.isError()) {
      errors++;
    } else if (!isInSource(element) || isSuppressed(finding, element)) {
      return;
    }
    var kind = finding.isError() ? Diagnostic.Kind.ERROR : Diagnostic.Kind.WARNING;
    messages.add(new Message(kind, finding.render(subject), element, annotation, value));
  }

  /** A class file has lost its {@code @SuppressWarnings}, and is not this build's to mend. */
  private boolean isInSource(Element element) {
    Element top = element;
    while (JavaTypes.enclosing(top).getKind() != ElementKind.PACKAGE) {
      top = JavaTypes.enclosing(top);
    }
    return sourceTypes.contains(((TypeElement) top).getQualifiedName().toString());
  }

  private static boolean isSuppressed(Finding finding, Element element) {
    for (Element e = element; e != null; e = e.getEnclosingElement()) {
      if (Annotated.find(e, SuppressWarnings.class)
          .filter(suppressed -> suppressed.strings("value").contains(finding.tag().label()))
          .isPresent()) {
        return true;
      }
    }
    return false;
  }

  private static String subjectOf(Element element) {
    List<CharSequence> names = new ArrayList<>();
    Element e = element;
    for (; !(e instanceof TypeElement); e = JavaTypes.enclosing(e)) {
      if (e.getKind() != ElementKind.PARAMETER) {
        names.addFirst(e.getSimpleName());
      }
    }
    names.addFirst(e.getSimpleName());
    return String.join(".", names);
  }
}
