package io.shardsmith.tests.failures;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Json;
import io.shardsmith.annotations.LocalIndex;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Update;
import io.shardsmith.annotations.Version;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model with many ways to fail. */
@ShardedDatabase(entities = {Bank.Account.class, Bank.Card.class, Bank.Branch.class})
interface Bank extends Database {
  enum Tier {
    BASIC
  }

  @Table
  record Account(
      @Id @ShardKey String id,
      @GlobalIndex(unique = true) String email,
      @Column(length = 30) String holder,
      @Column(precision = 12, scale = 2) BigDecimal balance,
      Tier tier,
      @Version int version) {}

  @Table
  @Colocate(Account.class)
  @ForeignKey(Account.class)
  @LocalIndex(
      value = {"accountId", "pin"},
      unique = true)
  record Card(@ShardKey String accountId, @Id long id, long pin, @Json @Nullable String limits) {}

  @Table
  @Replicated
  record Branch(@Id String code, @Column(length = 30) String name) {}

  Teller teller();

  @Repository
  interface Teller {
    @Insert
    void open(Account account);

    @Insert
    void openAll(List<Account> accounts);

    @Update
    void save(Account account);

    @Insert
    void issue(Card card);

    @Insert
    void issueAll(List<Card> cards);

    @Insert
    void addBranch(Branch branch);

    @Insert
    void addBranches(List<Branch> branches);

    @Find
    Account account(String id);

    @Find
    Card onlyCard(String accountId);

    @Find
    List<Card> cards(String accountId);

    @Query("update account set balance = balance + :amount where id = :id")
    void deposit(String id, BigDecimal amount);

    @Query("update account set holder = concat(holder, :suffix) where id = :id")
    void extendHolder(String id, String suffix);

    @Query("update account set holder = nullif(holder, :holder) where id = :id")
    void blankHolder(String id, String holder);

    @Query("update card set pin = cast(:text as integer) where account_id = :accountId")
    void setPinFromText(String accountId, String text);

    @Query("update branch set name = concat(name, :suffix)")
    void extendBranchNames(String suffix);

    @ScatterGather
    @Query("update card set pin = :pin")
    void setEveryPin(long pin);

    @ScatterGather
    @Query("select pin * :factor from card")
    List<Long> multipliedPins(long factor);

    @ScatterGather
    @Query("select pin * :factor from card")
    Stream<Long> streamMultipliedPins(long factor);

    @ScatterGather
    @Query("select * from card order by pin")
    Page<Card> cardsByPin(PageRequest page);
  }
}
