package io.shardsmith.messaging.spi;

/** A method of a message or a saga, which takes the database. */
@FunctionalInterface
public interface Handler<T, D> {
  void handle(T record, D database) throws Exception;
}
