package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Allows a read to go through an eventual {@link GlobalIndex}, and so to miss the latest writes.
 *
 * {@snippet :
 * @Eventual
 * @Query("select id, name from customer where city = :city")
 * List<Neighbour> inCity(String city);
 * }
 *
 * <p>No method without it uses such an index. If the index covers every column that the query
 * names, only the index's node is read, and a row may be given as it was a moment ago. Otherwise
 * the rows are read on their own nodes, and each one that is returned matches. The method cannot be
 * called in a transaction.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Eventual {}
