package shop.model;

import io.shardsmith.annotations.Converter;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Table;
import java.net.URI;
import org.jspecify.annotations.Nullable;

@Table
@Replicated
public record Product(@Id long id, @Nullable URI page, byte @Nullable [] picture) {

  public static final class UriConverter implements Converter<URI, String> {
    public UriConverter() {}

    @Override
    public String toStored(URI value) {
      return value.toString();
    }

    @Override
    public URI fromStored(String stored) {
      return URI.create(stored);
    }
  }
}
