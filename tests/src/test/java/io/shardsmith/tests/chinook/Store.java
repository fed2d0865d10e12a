package io.shardsmith.tests.chinook;

import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.runtime.Database;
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
import java.util.List;

/** The Chinook music store, sharded by customer. */
@ShardedDatabase(
    entities = {
      Artist.class,
      Album.class,
      Genre.class,
      MediaType.class,
      Track.class,
      Playlist.class,
      PlaylistTrack.class,
      Employee.class,
      Customer.class,
      Invoice.class,
      InvoiceLine.class
    })
interface Store extends Database {
  Loader loader();

  Questions questions();

  @Repository
  interface Loader {
    @Insert
    void artists(List<Artist> rows);

    @Insert
    void albums(List<Album> rows);

    @Insert
    void genres(List<Genre> rows);

    @Insert
    void mediaTypes(List<MediaType> rows);

    @Insert
    void tracks(List<Track> rows);

    @Insert
    void playlists(List<Playlist> rows);

    @Insert
    void playlistTracks(List<PlaylistTrack> rows);

    @Insert
    void employees(List<Employee> rows);

    @Insert
    void customers(List<Customer> rows);

    @Insert
    void invoices(List<Invoice> rows);

    @Insert
    void invoiceLines(List<InvoiceLine> rows);
  }
}
