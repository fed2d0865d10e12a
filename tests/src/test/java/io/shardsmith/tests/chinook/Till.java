package io.shardsmith.tests.chinook;

import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.runtime.Database;
import java.time.LocalDateTime;

/** The same store as {@link Store}, for an application that sells. */
@ShardedDatabase(
    entities = {
      Catalog.Artist.class,
      Catalog.Album.class,
      Catalog.Genre.class,
      Catalog.MediaType.class,
      Catalog.Track.class,
      Catalog.Playlist.class,
      Catalog.PlaylistTrack.class,
      Catalog.Employee.class,
      Sales.Customer.class,
      Sales.Invoice.class,
      Sales.InvoiceLine.class
    })
interface Till extends Database {
  Writes writes();

  @Repository
  interface Writes {
    @Query(
        """
        insert into customer (customer_id, first_name, last_name, email, support_rep_id)
        values (:id, 'New', 'Customer', :email, 3)\
        """)
    void addCustomer(int id, String email);

    @Query("update customer set email = :email where customer_id = :id")
    void setEmail(int id, String email);

    @Query(
        """
        insert into invoice (customer_id, invoice_id, invoice_date, total)
        values (:customer, :id, :date, 0.99)\
        """)
    void addInvoice(int customer, int id, LocalDateTime date);

    @Query(
        """
        insert into invoice_line
          (customer_id, invoice_line_id, invoice_id, track_id, unit_price, quantity)
        values (:customer, :id, :invoice, 1, 0.99, 1)\
        """)
    void addLine(int customer, int id, int invoice);

    @Query("update invoice set total = total + 1 where customer_id = :customer")
    void surcharge(int customer);

    @Query("delete from invoice_line where customer_id = :customer and track_id = :track")
    void refund(int customer, int track);

    @Query("update track set milliseconds = milliseconds + 1 where track_id = :id")
    void lengthen(int id);
  }
}
