package io.shardsmith.annotations;

/**
 * Stores a type of your own as one that Shardsmith knows.
 *
 * {@snippet :
 * public final class UriConverter implements Converter<URI, String> {
 *   public String toStored(URI uri) { return uri.toString(); }
 *   public URI fromStored(String text) { return URI.create(text); }
 * }
 * }
 *
 * <p>Register it in {@link ShardedDatabase#converters}. It needs a constructor without parameters,
 * is shared between threads, and never sees or returns null.
 *
 * @param <T> your type
 * @param <S> the type that it is stored as
 */
public interface Converter<T, S> {
  /** The value to store. Equal values must give equal results. */
  S toStored(T value);

  /** The value that was stored. */
  T fromStored(S stored);
}
