package io.shardsmith.tests;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test once on each {@linkplain Engine#selected() selected} engine. The test, and its
 * {@code @BeforeEach} methods, may take the {@link Engine} and a {@link Databases} that is closed
 * after the test. An engine that cannot start fails the test.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(EngineInvocations.class)
public @interface OnEachEngine {
  /** The engines that the test makes sense on. */
  Engine[] value() default {Engine.H2, Engine.POSTGRESQL, Engine.MARIADB};
}
