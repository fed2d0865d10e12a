package io.shardsmith.tests.monitoring;

import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import java.util.List;

@ShardedDatabase(entities = Feed.Post.class)
interface Feed extends Database {
  Posts posts();

  @Table("post")
  record Post(@ShardKey String author, @Id int id, @GlobalIndex(eventual = true) String topic) {}

  @Repository
  interface Posts {
    @Insert
    void add(Post post);

    @Insert
    void addAll(List<Post> posts);

    @Query("select * from post where author = :author")
    List<Post> by(String author);

    @Query("delete from post where author = :author")
    void removeBy(String author);

    @ScatterGather
    @Query("select count(*) from post")
    long count();
  }
}
