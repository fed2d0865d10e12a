package io.shardsmith.tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.tests.Collation;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import java.util.List;

class CollationTest {
  record Word(String fullText) {}

  @OnEachEngine
  void databasesSortAsAsked(Databases databases) {
    assertThat(sorted(databases, Collation.BINARY)).containsExactly("Ant", "Cat", "bee");
    assertThat(sorted(databases, Collation.LINGUISTIC)).containsExactly("Ant", "bee", "Cat");
  }

  private static List<String> sorted(Databases databases, Collation collation) {
    Oracle oracle = databases.oracle(databases.create(collation));
    oracle.update("create table word (full_text varchar(10))");
    oracle.insert("word", List.of(new Word("Cat"), new Word("bee"), new Word("Ant")));
    return oracle.list(Word.class, "select * from word order by full_text").stream()
        .map(Word::fullText)
        .toList();
  }
}
