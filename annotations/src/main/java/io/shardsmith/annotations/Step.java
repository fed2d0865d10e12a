package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * One transaction of a {@link Saga}. Its methods belong to the record, take the database and return
 * nothing. Each may run several times and commits at most once, so it must do nothing but use the
 * database.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({})
public @interface Step {
  /** The entity that the step's key belongs to. */
  Class<?> on();

  /** The components that hold the key. */
  String[] key();

  /** The method that does the step, or throws to have the saga undone. */
  String run();

  /**
   * The method that compensates for it, which is retried until it succeeds. The last needs none.
   */
  String undo() default "";
}
