package io.shardsmith.tests.tenant;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Message;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.Saga;
import io.shardsmith.annotations.Saltable;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Step;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.messaging.Messages;
import io.shardsmith.messaging.Sagas;
import io.shardsmith.runtime.Database;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Members and their posts, which refer to each other, and a second group with the same keys. */
@ShardedDatabase(
    entities = {
      Club.Member.class,
      Club.Post.class,
      Club.Sample.class,
      Club.Room.class,
      Club.Vote.class
    })
interface Club extends Database {
  /** What happens when a greeting with this text is received, before it is stored. */
  Map<String, Runnable> HOOKS = new ConcurrentHashMap<>();

  Rows rows();

  Messages<Greeting> greetings();

  Sagas<Swap> swaps();

  @Table("member")
  record Member(
      @Id @ShardKey String name,
      @GlobalIndex(unique = true, name = "by_email") String email,
      @ForeignKey(Post.class) @Nullable Long pinned) {}

  @Table("post")
  @Colocate(Member.class)
  @ForeignKey(Member.class)
  record Post(
      @ShardKey String author,
      @Id long id,
      @ForeignKey(Post.class) @Nullable Long answers,
      @GlobalIndex(name = "by_topic") String topic,
      @GlobalIndex(name = "by_city", eventual = true, covers = "topic") String city) {}

  @Table("sample")
  @Colocate(Member.class)
  @SuppressWarnings("ArrayRecordComponent")
  record Sample(
      @ShardKey String owner,
      @Id long id,
      @Nullable String words,
      @Column(precision = 20, scale = 8) @Nullable BigDecimal amount,
      @Nullable Double weight,
      @Nullable Boolean sold,
      @Nullable UUID maker,
      @Nullable Instant listed,
      @Nullable LocalDateTime opened,
      @Nullable LocalDate born,
      @Nullable LocalTime alarm,
      byte @Nullable [] picture) {
    static Sample of(String owner, long id, @Nullable String words) {
      return new Sample(owner, id, words, null, null, null, null, null, null, null, null, null);
    }
  }

  @Table("room")
  record Room(@Id @ShardKey String name) {}

  @Table("vote")
  @Saltable
  record Vote(@ShardKey long poll, @Id long voter, @GlobalIndex(name = "by_choice") long choice) {}

  @Message(from = Member.class, fromKey = "sender", to = Member.class, toKey = "receiver")
  record Greeting(String sender, String receiver, String text) {
    void receive(Club club) {
      HOOKS.getOrDefault(text, () -> {}).run();
      club.rows().add(Sample.of(receiver, text.hashCode(), text));
    }
  }

  @Saga(@Step(on = Member.class, key = "member", run = "swap"))
  record Swap(String member, String hook) {
    void swap(Club club) {
      HOOKS.getOrDefault(hook, () -> {}).run();
    }
  }

  @Repository
  interface Rows {
    @Upsert
    void put(Member member);

    @Insert
    void add(Post post);

    @Insert
    void addPosts(List<Post> posts);

    @Insert
    void add(Sample sample);

    @Insert
    void add(Room room);

    @Insert
    void addVotes(List<Vote> votes);

    @Find
    List<Member> byEmail(String email);
  }
}
