package io.shardsmith.tests.repositories;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.Unchecked;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.runtime.Partial;
import io.shardsmith.tests.repositories.Store.*;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;

@NullMarked
@Repository
interface Reads {
  @Find
  User get(UserId id);

  @Find
  Optional<User> get(String email);

  @Find
  Optional<Order> get(UserId userId, long id);

  @Find
  Set<User> inGroup(Collection<UserId> id, String group);

  @Find
  Order only(UserId userId);

  @Find
  Optional<Order> onlyIfAny(UserId userId);

  @Find
  Stream<Order> stream(UserId userId);

  @Find
  Page<Order> page(UserId userId, PageRequest request);

  @Find
  List<Product> products();

  @Query("select group from user where id = :id")
  @Nullable String groupOrNull(UserId id);

  @Query("select group from user where id = :id")
  String group(UserId id);

  @Query("select group from user where id = :id")
  Optional<String> groupIfAny(UserId id);

  @NullUnmarked
  @Query("select group from user where id = :id")
  String unmarkedGroup(UserId id);

  @Query("select max(id) from \"order\" where user_id = :user")
  long lastOrderId(UserId user);

  @Query("select note from \"order\" where user_id = :user order by id")
  List<@Nullable String> notes(UserId user);

  record Strict(String name, String group) {}

  @NullUnmarked
  record Lenient(String name, String group) {}

  @Query("select * from user where id = :id")
  Strict strict(UserId id);

  @Query("select * from user where id = :id")
  Lenient lenient(UserId id);

  @NullUnmarked
  record Membership(String group) {}

  @Query("select group from user where id = :id")
  Membership membership(UserId id);

  record Pair<A, B>(A first, B second) {}

  @Query("select total as second, status as first from \"order\" where user_id = :user and id = 1")
  Pair<Status, BigDecimal> pair(UserId user);

  @Query("select note, total, status, id, user_id from \"order\" where user_id = :user and id = 1")
  Order reversed(UserId user);

  record Widened(long quantity, BigDecimal number, double productCount, double mean) {}

  @Query(
      """
      select min(quantity) as quantity, max(number) as number, count(*) as productCount,
             avg(quantity * 1.0) as mean
      from line where user_id = :user\
      """)
  Widened widened(UserId user);

  @Query("select distinct status from \"order\" where user_id in (:users) order by status desc")
  Set<Status> statuses(List<UserId> users);

  @Query("select id from user where email in (:emails) and id not in (:except) order by id")
  List<UserId> idsOf(List<String> emails, List<UserId> except);

  @Query("select id from user where id = :id or email = :email order by id")
  List<UserId> either(UserId id, String email);

  record Range(BigDecimal from, BigDecimal to) {}

  record Filter(UserId user, Set<Status> statuses, @Nullable Range total) {}

  @Query(
      """
      select id from "order"
      where user_id = :filter.user.value and status in (:filter.statuses)
        and (:filter.total.from is null or total between :filter.total.from and :filter.total.to)
      order by id\
      """)
  List<Long> matching(Filter filter);

  @ScatterGather
  @Query("select count(*) from user where group = :group and id < 10")
  Partial<Long> members(String group);

  @Query(
      """
      -- costs $1, or 5% ? :missing */ \\u000a
      select '$L $1 %s ? :x -- /* é */ "' || name /* :y ? ' */ from user where id = :id\
      """)
  String quoting(UserId id);

  record Totals(@Nullable String note, long lineCount) {}

  @Unchecked(entity = User.class, key = "user")
  @Query("select count(*) as LineCount, 7 as other, null as note from line where user_id = :user")
  Totals uncheckedTotals(UserId user);

  @Unchecked(entity = User.class, key = "user")
  @Query("select 1 as other from line where user_id = :user")
  List<Totals> uncheckedMisnamed(UserId user);

  @Unchecked(entity = User.class, key = "user")
  @Query("select * from line where user_id in (:user) and number in (:numbers) order by order_id")
  Stream<Line> uncheckedLines(UserId user, List<Integer> numbers);

  @Unchecked(entity = User.class, key = "user")
  @Query("select min(quantity) * 0.75 from line where user_id = :user")
  long uncheckedFraction(UserId user);
}
