package shop.model;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Insert;
import java.util.List;
import java.util.Optional;

public interface Store<E> {
  @Insert
  void addAll(List<E> rows);

  @Find
  Optional<E> get(long id);
}
