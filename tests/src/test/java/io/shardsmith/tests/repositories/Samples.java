package io.shardsmith.tests.repositories;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.tests.repositories.Store.Sample;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

@Repository
interface Samples {
  @Insert
  void add(Sample sample);

  @Find
  Optional<Sample> find(
      UUID id,
      boolean flag,
      byte tiny,
      short small,
      float ratio,
      double measure,
      char letter,
      byte[] bytes,
      LocalDate day,
      LocalTime clock,
      LocalDateTime stamp,
      Instant moment,
      Duration length,
      ZoneId zone,
      URI link);

  @Find
  Optional<Sample> findAmong(
      List<UUID> id,
      List<Boolean> flag,
      List<Byte> tiny,
      List<Short> small,
      List<Float> ratio,
      List<Double> measure,
      List<Character> letter,
      List<byte[]> bytes,
      List<LocalDate> day,
      List<LocalTime> clock,
      List<LocalDateTime> stamp,
      List<Instant> moment,
      List<Duration> length,
      List<ZoneId> zone,
      List<URI> link);

  @Query(
      """
      select document, link, zone, length, moment, stamp, clock, day, bytes, letter, measure, ratio,
             small, tiny, flag, id
      from sample where id = :id\
      """)
  Sample reversed(UUID id);

  @Query("update sample set document = :document where id = :id")
  void describe(UUID id, String document);

  @Query("select document from sample where id = :id")
  String document(UUID id);
}
