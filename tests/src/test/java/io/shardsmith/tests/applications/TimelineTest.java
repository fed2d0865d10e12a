package io.shardsmith.tests.applications;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.applications.Timeline.*;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

class TimelineTest {
  private static final int ACCOUNTS = 12;
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

  private final SplittableRandom random = new SplittableRandom(2);

  @OnEachEngine
  void answersAsOneDatabase(Databases databases) {
    var twin =
        new Twin<>(
            databases, ShardedTimeline::open, "account", "post", "follow", "favorite", "inbox");
    load(twin);
    Social social = twin.both(Social.class, Timeline::social);

    for (long post = 1; post <= 40; post++) {
      publish(twin, social, post);
    }
    for (long id = 0; id < ACCOUNTS; id++) {
      browse(social, id);
    }

    assertThat(Twin.allPages(page -> twin.cluster().feeds().home(List.of(1L, 2L, 3L, 5L), page)))
        .isNotEmpty()
        .isEqualTo(
            twin.oracle()
                .list(
                    Post.class,
                    "select * from post where author_id in (1, 2, 3, 5) order by id desc"));
    twin.assertEveryMethodFoundSomething();
  }

  private void load(Twin<Timeline> twin) {
    List<Account> accounts = new ArrayList<>();
    List<Follow> follows = new ArrayList<>();
    for (long id = 0; id < ACCOUNTS; id++) {
      accounts.add(new Account(id, "user" + id, "User " + id, 0));
      for (long step : random.longs(1, ACCOUNTS).distinct().limit(4).toArray()) {
        follows.add(new Follow(id, (id + step) % ACCOUNTS, false));
      }
    }
    twin.insert("account", twin.cluster().loader()::accounts, accounts);
    twin.insert("follow", twin.cluster().loader()::follows, follows);
  }

  private void publish(Twin<Timeline> twin, Social social, long post) {
    long author = anyone();
    twin.cluster()
        .useTransaction(() -> {
          Long replyTo = post % 5 == 0 ? post - 1 : null;
          social.publish(author, post, "Hello #Tag" + post % 4, replyTo, START.plusSeconds(post));
          social.countPost(author);
        });
    List<Long> followers = social.followers(author);
    twin.insert(
        "inbox",
        twin.cluster().loader()::deliver,
        followers.stream().map(owner -> new Inbox(owner, post, author, false)).toList());
    for (int i = random.nextInt(4); i > 0; i--) {
      social.favorite(author, post, anyone());
    }
    if (post % 10 == 0 && !followers.isEmpty()) {
      social.retract(followers, post);
    }
  }

  private void browse(Social social, long id) {
    List<Long> friends = social.following(id);
    social.byHandle("user" + 2 * id);
    social.profile("user" + id);
    social.accounts(friends);
    social.followerCount(id);
    social.follows(id, anyone());
    social.whoToFollow(id, friends);
    social.postsOf("user" + id, 3);
    social.home(friends, START.plusSeconds(random.nextInt(60)));
    social.toggleMute(id, friends.getFirst());
    social.unfollow(id, friends.getLast());
    social.homeInOneQuery(id);
    social.markRead(id, random.nextInt(40));
    social.unread(id);
    social.search("#tag" + id);
    social.trending();
    social.activeAuthors(START.plusSeconds(4 * id));
  }

  private long anyone() {
    return random.nextInt(ACCOUNTS);
  }
}
