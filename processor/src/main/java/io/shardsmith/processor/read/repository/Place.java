package io.shardsmith.processor.read.repository;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.Reporter;
import javax.lang.model.element.Element;

/** Where a finding points. */
sealed interface Place {
  record OfElement(Element element) implements Place {}

  record OfValue(Annotated annotation, String attribute) implements Place {}

  default void report(Reporter reporter, Finding finding, String subject) {
    switch (this) {
      case OfElement(Element element) -> reporter.report(finding, subject, element);
      case OfValue(Annotated at, String name) -> reporter.report(finding, subject, at, name);
    }
  }
}
