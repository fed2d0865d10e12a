package io.shardsmith.processor.read.repository;

import io.shardsmith.processor.read.ReadContext;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.util.Elements;

/** Says which optional libraries the code being compiled can use. */
public final class Libraries {
  private Libraries() {}

  /** Whether {@code shardsmith-jooq} is on the class path. */
  public static boolean hasJooqIntegration(Elements elements) {
    return elements.getTypeElement("io.shardsmith.jooq.EntityTable") != null;
  }

  /** Whether {@code shardsmith-micronaut} is on the class path. */
  public static boolean hasMicronautIntegration(Elements elements) {
    return elements.getTypeElement("io.shardsmith.micronaut.DatabaseOpener") != null;
  }

  /** A module must itself require Caffeine, or it would be left out at run time. */
  static boolean hasCaffeine(ReadContext context) {
    Elements elements = context.elements();
    String caffeine = "com.github.benmanes.caffeine.cache.Caffeine";
    ModuleElement module =
        elements.getModuleOf(elements.getTypeElement(context.database().type().qualifiedName()));
    return (module == null || module.isUnnamed()
            ? elements.getTypeElement(caffeine)
            : elements.getTypeElement(module, caffeine))
        != null;
  }
}
