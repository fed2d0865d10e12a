package io.shardsmith.tests;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import org.h2.tools.Csv;
import org.jspecify.annotations.Nullable;

/**
 * The Chinook music store as a team would have it before sharding: one ordinary database, with the
 * original primary and foreign keys. The rows come from the folder that {@code -Dchinook.dir}
 * names.
 */
public final class Chinook {
  private static final List<String> DEFINITIONS =
      List.of(
          "artist (artist_id int primary key, name varchar(120))",
          """
          album (album_id int primary key, title varchar(160) not null, artist_id int not null,
            foreign key (artist_id) references artist (artist_id))\
          """,
          "genre (genre_id int primary key, name varchar(120))",
          "media_type (media_type_id int primary key, name varchar(120))",
          """
          track (track_id int primary key, name varchar(200) not null, album_id int,
            media_type_id int not null, genre_id int, composer varchar(220),
            milliseconds int not null, bytes int, unit_price numeric(10, 2) not null,
            foreign key (album_id) references album (album_id),
            foreign key (media_type_id) references media_type (media_type_id),
            foreign key (genre_id) references genre (genre_id))\
          """,
          "playlist (playlist_id int primary key, name varchar(120))",
          """
          playlist_track (playlist_id int not null, track_id int not null,
            primary key (playlist_id, track_id),
            foreign key (playlist_id) references playlist (playlist_id),
            foreign key (track_id) references track (track_id))\
          """,
          """
          employee (employee_id int primary key, last_name varchar(20) not null,
            first_name varchar(20) not null, title varchar(30), reports_to int,
            birth_date timestamp, hire_date timestamp, address varchar(70), city varchar(40),
            state varchar(40), country varchar(40), postal_code varchar(10), phone varchar(24),
            fax varchar(24), email varchar(60),
            foreign key (reports_to) references employee (employee_id))\
          """,
          """
          customer (customer_id int primary key, first_name varchar(40) not null,
            last_name varchar(20) not null, company varchar(80), address varchar(70),
            city varchar(40), state varchar(40), country varchar(40), postal_code varchar(10),
            phone varchar(24), fax varchar(24), email varchar(60) not null, support_rep_id int,
            foreign key (support_rep_id) references employee (employee_id))\
          """,
          """
          invoice (invoice_id int primary key, customer_id int not null,
            invoice_date timestamp not null, billing_address varchar(70), billing_city varchar(40),
            billing_state varchar(40), billing_country varchar(40),
            billing_postal_code varchar(10), total numeric(10, 2) not null,
            foreign key (customer_id) references customer (customer_id))\
          """,
          """
          invoice_line (invoice_line_id int primary key, invoice_id int not null,
            track_id int not null, unit_price numeric(10, 2) not null, quantity int not null,
            foreign key (invoice_id) references invoice (invoice_id),
            foreign key (track_id) references track (track_id))\
          """);

  /** In an order that satisfies the foreign keys. */
  public static final List<String> TABLES = DEFINITIONS.stream().map(Chinook::nameOf).toList();

  private Chinook() {}

  /** Creates the tables, with no rows. This needs no files. */
  public static void create(TestDatabase database) {
    // MariaDB's timestamp starts in 1970, after some of the employees were born.
    String time = database.engine() == Engine.MARIADB ? "datetime" : "timestamp";
    database.execute(
        DEFINITIONS.stream()
            .map(table -> "create table " + table.replace("timestamp", time))
            .toArray(String[]::new));
  }

  /** Creates the tables and fills them, by plain JDBC. */
  public static TestDatabase load(TestDatabase database) {
    Path folder =
        Path.of(Objects.requireNonNull(System.getProperty("chinook.dir"), "give -Dchinook.dir"));
    create(database);
    try (Connection connection = database.connect()) {
      connection.setAutoCommit(false);
      for (String table : TABLES) {
        fill(connection, table, folder.resolve(table + ".csv"));
      }
      connection.commit();
    } catch (SQLException e) {
      throw new IllegalStateException("Could not load Chinook from " + folder, e);
    }
    return database;
  }

  private static void fill(Connection connection, String table, Path file) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet empty = statement.executeQuery("select * from " + table);
        ResultSet rows = new Csv().read(file.toString(), null, "UTF-8")) {
      ResultSetMetaData columns = empty.getMetaData();
      String marks = "?" + ", ?".repeat(columns.getColumnCount() - 1);
      try (PreparedStatement insert =
          connection.prepareStatement("insert into " + table + " values (" + marks + ")")) {
        while (rows.next()) {
          for (int i = 1; i <= columns.getColumnCount(); i++) {
            int type = columns.getColumnType(i);
            insert.setObject(i, valueOf(rows.getString(i), type), type);
          }
          insert.addBatch();
        }
        insert.executeBatch();
      }
    }
  }

  private static @Nullable Object valueOf(@Nullable String text, int type) {
    if (text == null) {
      return null;
    }
    return switch (type) {
      case Types.INTEGER -> Integer.valueOf(text);
      case Types.NUMERIC, Types.DECIMAL -> new BigDecimal(text);
      case Types.TIMESTAMP -> LocalDateTime.parse(text);
      default -> text;
    };
  }

  private static String nameOf(String definition) {
    return definition.substring(0, definition.indexOf(' '));
  }
}
