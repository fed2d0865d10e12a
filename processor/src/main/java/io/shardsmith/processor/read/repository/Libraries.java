package io.shardsmith.processor.read.repository;

import javax.lang.model.util.Elements;
/** Says which optional libraries the code being compiled can use. */
public final class Libraries {
  private Libraries() {}

  /** Whether {@code shardsmith-jooq} is on the class path. */
  public static boolean hasJooqIntegration(Elements elements) {
    return elements.getTypeElement("io.shardsmith.jooq.EntityTable") != null;
  }

  static boolean hasCaffeine(Elements elements) {
    return elements.getTypeElement("com.github.benmanes.caffeine.cache.Caffeine") != null;
  }
}
