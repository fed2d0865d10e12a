package io.shardsmith.tests.lifecycle;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Delete;
import io.shardsmith.annotations.Eventual;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GeneratedId;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.LocalIndex;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.runtime.Database;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A help desk, whose model differs from its old tables in most of the ways that can be closed. */
@ShardedDatabase(
    entities = {Desk.Plan.class, Desk.Account.class, Desk.Ticket.class, Desk.Note.class})
interface Desk extends Database {
  Rows rows();

  @Table("plan")
  @Replicated
  record Plan(@Id String code, @Column(precision = 8, scale = 2) BigDecimal price) {}

  @Table("account")
  record Account(
      @Id @ShardKey @GeneratedId long id,
      @GlobalIndex(unique = true, name = "by_email") String email,
      @ForeignKey(Plan.class) String plan,
      @Nullable String motto) {}

  @Table("ticket")
  @Colocate(Account.class)
  @ForeignKey(Account.class)
  record Ticket(
      @ShardKey long accountId,
      @Id @GlobalIndex(unique = true, name = "by_number") int id,
      @GlobalIndex(eventual = true, name = "by_topic") String topic,
      @LocalIndex long minutes) {}

  @Table("note")
  @Colocate(Account.class)
  record Note(
      @ShardKey long accountId,
      @Id int id,
      @ForeignKey(Ticket.class) int ticketId,
      @GlobalIndex(name = "by_author") String author) {}

  @Repository
  interface Rows {
    @Insert
    Account add(Account account);

    @Insert
    void addNotes(List<Note> notes);

    @Upsert
    void save(Plan plan);

    @Find
    Optional<Account> byEmail(String email);

    @Find
    List<Note> byAuthor(String author);

    @Eventual
    @Query("select id from ticket where topic = :topic order by id")
    List<Integer> about(String topic);

    @Query("update account set motto = :motto where id = :id returning motto")
    String setMottoReturning(long id, String motto);

    @Query("update account set motto = :motto where id = :id")
    int setMotto(long id, String motto);

    @Query("update note set ticket_id = :ticket where account_id = :account and id = :id")
    int moveNote(long account, int id, int ticket);

    @Delete
    void remove(Note note);
  }
}
