package io.shardsmith.tests.release;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Eventual;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.GeneratedId;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Message;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.Saga;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Step;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.messaging.Messages;
import io.shardsmith.messaging.Sagas;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A little of everything that is stored. The stored cluster has this model, so do not change it.
 */
@ShardedDatabase(entities = {Library.Reader.class, Library.Loan.class, Library.Book.class})
interface Library extends Database {
  /** The clients that deliver no message, and do no saga's last step. */
  Set<Library> STALLED = ConcurrentHashMap.newKeySet();

  Rows rows();

  Messages<Fine> fines();

  Sagas<Gift> gifts();

  @Table("reader")
  record Reader(
      @Id @ShardKey String name,
      @GlobalIndex(unique = true, name = "by_email") String email,
      @GlobalIndex(eventual = true, name = "by_town") String town,
      @Column(precision = 8, scale = 2) BigDecimal credit) {}

  @Table("loan")
  @Colocate(Reader.class)
  record Loan(
      @ShardKey String reader,
      @Id @GeneratedId long id,
      int book,
      Instant due,
      @Nullable String note) {}

  @Table("book")
  @Replicated
  record Book(@Id int id, String title) {}

  @Message(from = Reader.class, fromKey = "from", to = Reader.class, toKey = "to")
  record Fine(String from, String to, BigDecimal amount) {
    void receive(Library library) {
      requireGoing(library);
      library.rows().addCredit(to, amount.negate());
    }
  }

  @Saga({
    @Step(on = Reader.class, key = "from", run = "take", undo = "giveBack"),
    @Step(on = Reader.class, key = "to", run = "give")
  })
  record Gift(String from, String to, BigDecimal amount) {
    void take(Library library) {
      library.rows().addCredit(from, amount.negate());
    }

    void giveBack(Library library) {
      library.rows().addCredit(from, amount);
    }

    void give(Library library) {
      requireGoing(library);
      library.rows().addCredit(to, amount);
    }
  }

  @Repository
  interface Rows {
    @Insert
    void add(Reader reader);

    @Insert
    Loan add(Loan loan);

    @Upsert
    void put(Book book);

    @Find
    Optional<Reader> reader(String name);

    @Find
    Optional<Reader> byEmail(String email);

    @Eventual
    @Query("select name from reader where town = :town")
    List<String> namesIn(String town);

    @Query("select b.title from loan l join book b on b.id = l.book where l.reader = :name")
    List<String> titlesOf(String name);

    @Query("update reader set credit = credit + :amount where name = :name")
    void addCredit(String name, BigDecimal amount);

    @ScatterGather
    @Query("select * from loan order by due")
    Page<Loan> loans(PageRequest request);
  }

  private static void requireGoing(Library library) {
    if (STALLED.contains(library)) {
      throw new ClusterException("this client is stalled");
    }
  }
}
