package io.shardsmith.tests.repositories;

import io.shardsmith.annotations.Delete;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Update;
import io.shardsmith.annotations.Upsert;
import java.util.Collection;
import java.util.List;

/** What a repository inherits through a type parameter. */
interface Crud<E, K> {
  @Insert
  E insert(E entity);

  @Insert
  int insertAll(Collection<? extends E> entities);

  @Update
  void update(E entity);

  @Upsert
  void upsert(E entity);

  @Delete
  boolean delete(E entity);

  @Find
  List<E> ownedBy(K userId);

  default int count(K userId) {
    return ownedBy(userId).size();
  }
}
