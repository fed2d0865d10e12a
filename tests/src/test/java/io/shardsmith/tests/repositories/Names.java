package io.shardsmith.tests.repositories;

import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.tests.repositories.Store.Status;
import io.shardsmith.tests.repositories.Store.UserId;
import java.util.List;

/** Its names are those that generated code would like to use. */
@Repository
@SuppressWarnings({"IdentifierName", "JavaLangClash", "InconsistentCapitalization"})
interface Names {
  String BIGINT = "inherited";
  String SqlType = "inherited";
  String LIST = "inherited";

  record Route(long id, Status row) {}

  record Select(Route route) {}

  record Math(long id) {}

  enum Sql {}

  interface Shards {}

  @Query(
      """
      select id, status as "row" from "order"
      where user_id = :shards and id in (:each) and status in (:io) and id <> :Route and id <> :LIST_
        and id <> :route and id <> :shardsValue and id <> :row and id <> :java\
      """)
  List<Select> list(
      UserId shards,
      List<Long> each,
      List<Status> io,
      long Route,
      long LIST_,
      long route,
      long shardsValue,
      long row,
      long java);

  @Query("delete from line where user_id = :user and number < 0")
  int uuid(UserId user);

  default String readSelect(io.shardsmith.runtime.spi.query.Row row) {
    return BIGINT + SqlType + LIST + row;
  }

  @Override
  String toString();
}
