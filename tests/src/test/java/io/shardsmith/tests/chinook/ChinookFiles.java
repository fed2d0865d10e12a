package io.shardsmith.tests.chinook;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.chinook.Catalog.Album;
import io.shardsmith.tests.chinook.Catalog.Artist;
import io.shardsmith.tests.chinook.Catalog.Employee;
import io.shardsmith.tests.chinook.Catalog.Genre;
import io.shardsmith.tests.chinook.Catalog.MediaType;
import io.shardsmith.tests.chinook.Catalog.Playlist;
import io.shardsmith.tests.chinook.Catalog.PlaylistTrack;
import io.shardsmith.tests.chinook.Catalog.Track;
import io.shardsmith.tests.chinook.Sales.Customer;
import io.shardsmith.tests.chinook.Sales.Invoice;
import io.shardsmith.tests.chinook.Sales.InvoiceLine;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;

/** The store's CSV files, read by H2's own reader. */
final class ChinookFiles {
  private final Path folder;
  private final Oracle reader;

  ChinookFiles(Path folder, Databases h2) {
    assertThat(folder.resolve("invoice.csv")).as("the Chinook data").isRegularFile();
    this.folder = folder;
    this.reader = h2.oracle(h2.create());
  }

  /** Writes each table to the oracle with plain JDBC, and to each store through generated code. */
  void load(Oracle oracle, List<Store.Loader> stores) {
    var targets = new Targets(oracle, stores);
    load("artist", Artist.class, targets, Store.Loader::artists);
    load("album", Album.class, targets, Store.Loader::albums);
    load("genre", Genre.class, targets, Store.Loader::genres);
    load("media_type", MediaType.class, targets, Store.Loader::mediaTypes);
    load("track", Track.class, targets, Store.Loader::tracks);
    load("playlist", Playlist.class, targets, Store.Loader::playlists);
    load("playlist_track", PlaylistTrack.class, targets, Store.Loader::playlistTracks);
    load("employee", Employee.class, targets, Store.Loader::employees);
    load("customer", Customer.class, targets, Store.Loader::customers);
    load("invoice", Invoice.class, targets, Store.Loader::invoices);

    // The file's lines reach their customer only through the invoice.
    reader.update("create table invoice as select invoice_id, customer_id from " + csv("invoice"));
    reader.update("create index on invoice (invoice_id)");
    String lines = "select * from " + csv("invoice_line") + " left join invoice using (invoice_id)";
    targets.write(
        "invoice_line", reader.list(InvoiceLine.class, lines), Store.Loader::invoiceLines);
  }

  private <T extends Record> void load(
      String table, Class<T> type, Targets targets, BiConsumer<Store.Loader, List<T>> insert) {
    targets.write(table, reader.list(type, "select * from " + csv(table)), insert);
  }

  private String csv(String table) {
    String file = folder.resolve(table + ".csv").toString().replace("'", "''");
    return "csvread('" + file + "', null, 'charset=UTF-8')";
  }

  private record Targets(Oracle oracle, List<Store.Loader> stores) {
    <T extends Record> void write(
        String table, List<T> rows, BiConsumer<Store.Loader, List<T>> insert) {
      assertThat(rows).as(table).isNotEmpty();
      oracle.insert(table, rows);
      stores.forEach(store -> insert.accept(store, rows));
    }
  }
}
