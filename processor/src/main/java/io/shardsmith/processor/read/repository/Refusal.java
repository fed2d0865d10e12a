package io.shardsmith.processor.read.repository;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.read.Reporter;
import javax.lang.model.element.Element;

/** Ends the reading of one method at its first error, so that one mistake gives one message. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Finding finding;
  private final transient Place place;

  Refusal(Finding finding, Place place) {
    super(finding.problem(), null, false, false);
    this.finding = finding;
    this.place = place;
  }

  Refusal(Finding finding, Element element) {
    this(finding, new Place.OfElement(element));
  }

  void reportTo(Reporter reporter, String subject) {
    place.report(reporter, finding, subject);
  }
}
