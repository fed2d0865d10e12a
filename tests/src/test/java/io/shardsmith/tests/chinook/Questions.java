package io.shardsmith.tests.chinook;

import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.tests.chinook.Catalog.Album;
import io.shardsmith.tests.chinook.Catalog.Employee;
import io.shardsmith.tests.chinook.Catalog.Genre;
import io.shardsmith.tests.chinook.Catalog.Track;
import io.shardsmith.tests.chinook.Sales.Customer;
import io.shardsmith.tests.chinook.Sales.Invoice;
import io.shardsmith.tests.chinook.Sales.InvoiceLine;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every list has a total order, so that answers can be compared value for value. */
@Repository
interface Questions {
  record Count(@Nullable String name, long n) {}

  record Amount(@Nullable String name, BigDecimal amount) {}

  record Spending(int customerId, long invoices, BigDecimal amount) {}

  record Purchase(int invoiceLineId, LocalDateTime invoiceDate, String track, String title) {}

  record Running(int invoiceId, BigDecimal amount) {}

  record LargeInvoice(int customerId, @Nullable Integer invoiceId) {}

  record Summary(
      long n,
      @Nullable BigDecimal amount,
      @Nullable BigDecimal average,
      @Nullable BigDecimal smallest,
      @Nullable LocalDateTime latest) {}

  // Any node.

  @Query("select * from track where track_id = :id")
  Track track(int id);

  @Query("select * from track order by track_id")
  List<Track> tracks();

  @Query("select * from employee order by employee_id")
  List<Employee> employees();

  @Query(
      """
      select b.* from album b join artist a on a.artist_id = b.artist_id
      where a.name = :artist order by b.album_id\
      """)
  List<Album> albumsBy(String artist);

  @Query(
      """
      select p.name, count(t.track_id) as n
      from playlist p left join playlist_track t on t.playlist_id = p.playlist_id
      group by p.playlist_id, p.name order by p.playlist_id\
      """)
  List<Count> playlistSizes();

  @Query(
      """
      select m.name, count(*) as n from track t join media_type m using (media_type_id)
      where t.name like :pattern group by m.name order by n desc, m.name\
      """)
  List<Count> mediaOfTracksLike(String pattern);

  // One key.

  @Query("select * from customer where customer_id = :id")
  Optional<Customer> customer(int id);

  @Query(
      """
      select * from invoice where customer_id = :id
      order by invoice_date desc, invoice_id limit :n offset :skip\
      """)
  List<Invoice> latestInvoices(int id, int n, int skip);

  @Query(
      """
      select * from invoice where :id = customer_id and (total > :floor or invoice_date < :before)
      order by invoice_id\
      """)
  List<Invoice> largeOrOldInvoices(int id, BigDecimal floor, LocalDateTime before);

  @Query(
      """
      select count(*) as n, sum(total) as amount, avg(total) as average, min(total) as smallest,
             max(invoice_date) as latest
      from invoice where customer_id = :id\
      """)
  Summary summaryOf(int id);

  @Query(
      """
      select l.invoice_line_id, i.invoice_date, t.name as track, b.title
      from invoice i
      join invoice_line l on l.customer_id = i.customer_id and l.invoice_id = i.invoice_id
      join track t on t.track_id = l.track_id
      join album b on b.album_id = t.album_id
      where i.customer_id = :id order by l.invoice_line_id\
      """)
  List<Purchase> purchases(int id);

  @Query(
      """
      select g.name, count(*) as n
      from invoice_line l join track t using (track_id) left join genre g on g.genre_id = t.genre_id
      where l.customer_id = :id group by g.name having count(*) > 1 order by n desc, g.name\
      """)
  List<Count> favouriteGenres(int id);

  @Query(
      """
      select e.* from customer c join employee e on e.employee_id = c.support_rep_id
      where c.customer_id = :id\
      """)
  Optional<Employee> supportRep(int id);

  @Query(
      """
      select invoice_id, sum(total) over (order by invoice_id) as amount
      from invoice where customer_id = :id order by invoice_id\
      """)
  List<Running> runningTotal(int id);

  @Query(
      """
      select * from invoice
      where customer_id = :id and total > (select avg(total) from invoice where customer_id = :id)
      order by invoice_id\
      """)
  List<Invoice> aboveOwnAverage(int id);

  @Query(
      """
      select g.* from genre g
      where not exists (select 1 from invoice_line l join track t on t.track_id = l.track_id
                        where l.customer_id = :id and t.genre_id = g.genre_id)
      order by g.genre_id\
      """)
  List<Genre> genresNeverBought(int id);

  // Several keys.

  @Query("select * from customer where customer_id in (:ids) order by last_name, customer_id")
  List<Customer> customers(List<Integer> ids);

  @Query("select * from invoice where customer_id = :a or customer_id = :b order by invoice_id")
  List<Invoice> invoicesOfEither(int a, int b);

  @Query(
      """
      select * from invoice where customer_id in (:ids)
      order by total desc, invoice_id limit 5 offset 3\
      """)
  List<Invoice> largestInvoicesOf(List<Integer> ids);

  @Query(
      """
      select count(*) as n, sum(total) as amount, avg(total) as average, min(total) as smallest,
             max(invoice_date) as latest
      from invoice where customer_id in (:ids)\
      """)
  Summary summaryOfAll(List<Integer> ids);

  @Query(
      """
      select c.customer_id, count(*) as invoices, sum(i.total) as amount
      from customer c join invoice i using (customer_id)
      where c.customer_id in (1, 7, 19, 46, 59) group by c.customer_id order by c.customer_id\
      """)
  List<Spending> spendingOfRegulars();

  // A global index.

  @Query("select * from customer where email = :email")
  Optional<Customer> customerByEmail(String email);

  @Query(
      """
      select i.* from customer c join invoice i on i.customer_id = c.customer_id
      where c.email = :email order by i.invoice_id\
      """)
  List<Invoice> invoicesByEmail(String email);

  @Query(
      """
      select count(*) from customer c join invoice i on i.customer_id = c.customer_id
      where c.email = :email\
      """)
  long invoiceCountByEmail(String email);

  @Query(
      """
      select l.* from invoice i
      join invoice_line l on l.customer_id = i.customer_id and l.invoice_id = i.invoice_id
      where i.invoice_id = :invoiceId order by l.invoice_line_id\
      """)
  List<InvoiceLine> linesOfInvoice(int invoiceId);

  @Query("select * from invoice where invoice_id in (:invoiceIds) order by invoice_id")
  List<Invoice> invoicesById(List<Integer> invoiceIds);

  @Query(
      """
      select c.country as name, sum(i.total) as amount
      from customer c join invoice i on i.customer_id = c.customer_id
      where c.support_rep_id = :rep group by c.country order by amount desc, c.country\
      """)
  List<Amount> salesOfRep(int rep);

  // Every node.

  @ScatterGather
  @Query("select * from customer order by customer_id")
  List<Customer> allCustomers();

  @ScatterGather
  @Query("select * from invoice order by billing_state desc, invoice_date, invoice_id")
  List<Invoice> allInvoicesByState();

  @ScatterGather
  @Query("select * from invoice_line order by invoice_line_id")
  Stream<InvoiceLine> allLines();

  @ScatterGather
  @Query("select * from invoice order by total desc, invoice_id limit :n offset :skip")
  List<Invoice> largestInvoices(int n, int skip);

  @ScatterGather
  @Query(
      """
      select count(*) as n, sum(total) as amount, avg(total) as average, min(total) as smallest,
             max(invoice_date) as latest
      from invoice where invoice_date >= :since\
      """)
  Summary summarySince(LocalDateTime since);

  @ScatterGather
  @Query(
      """
      select billing_country as name, sum(total) as amount from invoice
      group by billing_country order by billing_country\
      """)
  List<Amount> salesByCountry();

  @ScatterGather
  @Query(
      """
      select billing_state as name, avg(total) as amount from invoice
      group by billing_state having count(*) > 7 order by billing_state\
      """)
  List<Amount> averageOfBusyStates();

  @ScatterGather
  @Query(
      """
      select customer_id, count(*) as invoices, sum(total) as amount from invoice
      group by customer_id order by amount desc, customer_id limit 10\
      """)
  List<Spending> bestCustomers();

  @ScatterGather
  @Query(
      """
      select a.name, sum(l.unit_price * l.quantity) as amount
      from invoice_line l
      join track t on t.track_id = l.track_id
      join album b on b.album_id = t.album_id
      join artist a on a.artist_id = b.artist_id
      group by a.artist_id, a.name order by amount desc, a.artist_id limit 10\
      """)
  List<Amount> bestArtists();

  @ScatterGather
  @Query("select distinct city from customer order by city")
  List<String> cities();

  @ScatterGather
  @Query("select count(distinct track_id) from invoice_line")
  long tracksSold();

  @ScatterGather
  @Query(
      """
      select c.customer_id, i.invoice_id
      from customer c left join invoice i on i.customer_id = c.customer_id and i.total > :floor
      order by c.customer_id, i.invoice_id\
      """)
  List<LargeInvoice> customersWithLargeInvoices(BigDecimal floor);

  @ScatterGather
  @Query(
      """
      select c.email from customer c
      where exists (select 1 from invoice_line l join track t on t.track_id = l.track_id
                    where l.customer_id = c.customer_id and t.genre_id = :genre)\
      """)
  Set<String> emailsOfFans(int genre);

  // Writes.

  @Query("update customer set company = :company where customer_id = :id")
  int setCompany(int id, String company);

  @Query("update invoice set total = total + :fee where customer_id in (:ids)")
  int charge(List<Integer> ids, BigDecimal fee);

  @Query("update customer set fax = null where support_rep_id = :rep")
  int removeFaxes(int rep);

  @ScatterGather
  @Query("delete from invoice_line where track_id between :low and :high")
  int deleteSalesOf(int low, int high);

  @Query("update track set composer = :composer where album_id = :album")
  int setComposer(int album, String composer);
}
