package io.shardsmith.tests.lifecycle;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.runtime.Database;

/** The version of an application that is running. */
@ShardedDatabase(entities = {Gym.Member.class, Gym.Course.class})
interface Gym extends Database {
  Rows rows();

  @Table("member")
  record Member(@Id @ShardKey long id, String email) {}

  @Table("course")
  @Replicated
  record Course(@Id int id, String title) {}

  @Repository
  interface Rows {
    @Insert
    void add(Member member);

    @Upsert
    void save(Member member);

    @Upsert
    void saveCourse(Course course);

    @Find
    Member get(long id);

    @Find
    Course course(int id);
  }
}
