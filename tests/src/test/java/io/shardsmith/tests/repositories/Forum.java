package io.shardsmith.tests.repositories;

import io.shardsmith.annotations.ChangeKey;
import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Eventual;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Update;
import io.shardsmith.annotations.Version;
import io.shardsmith.runtime.Database;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rows that refer to each other, for changes of key. */
@ShardedDatabase(
    entities = {Forum.Post.class, Forum.Topic.class, Forum.Board.class, Forum.Pin.class})
interface Forum extends Database {
  Rows rows();

  record Site(String name) {}

  @Table
  record Board(
      @Id @ShardKey Site site, @Id @ShardKey int number, @GlobalIndex(unique = true) String slug) {}

  @Table
  @Colocate(Board.class)
  @ForeignKey(Board.class)
  record Topic(
      @ShardKey Site site,
      @ShardKey int board,
      @Id long id,
      @GlobalIndex(eventual = true) String title,
      @Nullable @ForeignKey(Post.class) Long answer,
      @Version int version) {}

  @Table
  @Colocate(Topic.class)
  record Post(
      @ShardKey Site site,
      @ShardKey int board,
      @Id @GlobalIndex(unique = true) long id,
      @Nullable @ForeignKey(Topic.class) Long topic,
      @Nullable @ForeignKey(Post.class) Long replyTo,
      @GlobalIndex String author,
      @Column(precision = 6, scale = 2) BigDecimal score) {}

  /** Tied to its board by its key alone. */
  @Table
  @Colocate(Board.class)
  record Pin(@ShardKey Site site, @ShardKey int board, @Id long id) {}

  @Repository
  interface Rows {
    @ChangeKey
    Board renumber(Board board, Site site, int number);

    @ChangeKey
    void transfer(Topic topic, Site site, Integer board);

    @Insert
    void add(Board board);

    @Insert
    void add(Topic topic);

    @Insert
    void add(Post post);

    @Insert
    void add(Pin pin);

    @Update
    Topic save(Topic topic);

    @Find
    Optional<Board> board(String slug);

    @Find
    Optional<Post> post(long id);

    @Find
    List<Post> postsBy(String author);

    @Eventual
    @Find
    List<Topic> topicsTitled(String title);

    @Find
    List<Topic> topics(Site site, int board);

    @Query("select id from post where site = :site and board = :board order by id")
    List<Long> posts(Site site, int board);

    @Find
    List<Pin> pins(Site site, int board);
  }
}
