package io.shardsmith.tests.testkit;

import io.shardsmith.annotations.Cached;
import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Message;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.messaging.Messages;
import io.shardsmith.runtime.Database;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Has each kind of state that a reset must remove. */
@ShardedDatabase(
    entities = {Library.Reader.class, Library.Loan.class, Library.Book.class, Library.Gift.class})
interface Library extends Database {
  int READERS = 40;

  Desk desk();

  Messages<Present> presents();

  default void fill() {
    desk().add(new Book(1, "Emma"));
    desk().addReaders(LongStream.range(0, READERS).mapToObj(Reader::of).toList());
    desk().addLoans(LongStream.range(0, READERS).mapToObj(id -> new Loan(id, 1)).toList());
  }

  @Table
  record Reader(
      @Id @ShardKey long id,
      @GlobalIndex(unique = true) String card,
      @GlobalIndex(eventual = true) String town) {
    static Reader of(long id) {
      return new Reader(id, "card " + id, "Bath");
    }
  }

  @Table("order")
  @Colocate(Reader.class)
  @ForeignKey(Reader.class)
  record Loan(@ShardKey long readerId, @Id @ForeignKey(Book.class) long bookId) {}

  @Table
  @Colocate(Reader.class)
  record Gift(@Id @ShardKey long readerId) {}

  @Table
  @Replicated
  record Book(@Id long id, String title) {}

  /** Its handler writes a row, and then waits for the test. */
  @Message(from = Reader.class, fromKey = "from", to = Reader.class, toKey = "to")
  record Present(long from, long to) {
    static final Semaphore STARTED = new Semaphore(0);
    static final Semaphore MAY_END = new Semaphore(0);

    void receive(Library library) throws InterruptedException {
      library.desk().add(new Gift(to));
      STARTED.release();
      MAY_END.acquire();
    }
  }

  @Repository
  interface Desk {
    @Insert
    void add(Book book);

    @Insert
    void add(Gift gift);

    @Insert
    void addReaders(List<Reader> readers);

    @Insert
    void addLoans(List<Loan> loans);

    @Find
    Optional<Reader> reader(long id);

    @Find
    Optional<Reader> byCard(String card);

    @Cached(ttl = 1, unit = TimeUnit.HOURS)
    @Query("select title from book")
    List<String> titles();

    @Query("select count(*) from reader r, book b where r.id = :id")
    long booksFor(long id);

    @ScatterGather
    @Query("select count(*) from reader")
    long readers();
  }
}
