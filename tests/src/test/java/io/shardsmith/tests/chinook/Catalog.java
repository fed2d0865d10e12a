package io.shardsmith.tests.chinook;

import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Table;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** What every customer shares, and so every node holds. */
interface Catalog {
  @Table
  @Replicated
  record Artist(@Id int artistId, @Column(length = 120) @Nullable String name) {}

  @Table
  @Replicated
  record Album(
      @Id int albumId,
      @Column(length = 160) String title,
      @ForeignKey(Artist.class) int artistId) {}

  @Table
  @Replicated
  record Genre(@Id int genreId, @Column(length = 120) @Nullable String name) {}

  @Table
  @Replicated
  record MediaType(@Id int mediaTypeId, @Column(length = 120) @Nullable String name) {}

  @Table
  @Replicated
  record Track(
      @Id int trackId,
      @Column(length = 200) String name,
      @Nullable Integer albumId,
      int mediaTypeId,
      @Nullable Integer genreId,
      @Nullable String composer,
      int milliseconds,
      @Nullable Integer bytes,
      @Column(precision = 10, scale = 2) BigDecimal unitPrice) {}

  @Table
  @Replicated
  record Playlist(@Id int playlistId, @Nullable String name) {}

  @Table
  @Replicated
  record PlaylistTrack(@Id int playlistId, @Id int trackId) {}

  @Table
  @Replicated
  record Employee(
      @Id int employeeId,
      String lastName,
      String firstName,
      @Nullable String title,
      @Nullable Integer reportsTo,
      @Nullable LocalDateTime birthDate,
      @Nullable LocalDateTime hireDate,
      @Nullable String address,
      @Nullable String city,
      @Nullable String state,
      @Nullable String country,
      @Nullable String postalCode,
      @Nullable String phone,
      @Nullable String fax,
      @Nullable String email) {}
}
