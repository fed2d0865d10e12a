package io.shardsmith.tests.queries;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import java.util.List;
import java.util.Optional;

/** Statements that the planner has to rewrite, over names that some dialect reserves. */
@ShardedDatabase(entities = {Forum.User.class, Forum.Order.class})
public interface Forum extends Database {
  Users users();

  Orders orders();

  @Table("user")
  record User(
      @ShardKey long key, @Id int id, @GlobalIndex(unique = true) String email, int value) {}

  @Table("order")
  @Colocate(User.class)
  record Order(@ShardKey long user, @Id int id, String group) {}

  @Repository
  interface Users {
    @Query("insert into user (key, id, email, value) values (:key, 1, :email, 0)")
    int add(long key, String email);

    @Query("insert into user values (:key, 1, :first, 0), (:key, 2, :second, 0) returning email")
    List<String> addTwo(long key, String first, String second);

    @ScatterGather
    @Query("insert into user select u.key, u.id + 10, concat('old.', email), 0 from user u")
    int copyAll();

    @Query("update user set email = :to, value = value + :step where email = :from")
    int rename(String from, String to, int step);

    @Query("update user set email = upper(email) where key in (:keys) and id = :id")
    int shout(List<Long> keys, int id);

    @Query("delete from user where key = :key returning email")
    List<String> remove(long key);

    @Find
    Optional<User> byEmail(String email);
  }

  @Repository
  interface Orders {
    @Query("INSERT INTO Order VALUES (:user, :id, :group);")
    void add(long user, int id, String group);

    @Query("insert into order values (-7.00, 1, 'literal')")
    void addForLiteralKey();

    @ScatterGather
    @Query("insert into order select user, max(id) + 1, 'next' from order o group by user")
    int addNext();

    @Query("SELECT O.* FROM \"ORDER\" o WHERE O.User = :user ORDER BY Group")
    List<Order> of(long user);

    @Query(
        """
        select '$1 % ? :x -- /* \\ ' || $$it's$$ || group -- it's ? :y
        from order /* a /* nested ? */ :z */


        where user = :user and id = 1\
        """)
    String text(long user);

    @ScatterGather
    @Query("select count(*) from order where user not in (:users)")
    long countExcept(List<Long> users);

    @Query("select count(*) from order where user in (:users)")
    long countOf(List<Long> users);
  }
}
