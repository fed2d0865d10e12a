package io.shardsmith.tests.chinook;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.LocalIndex;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.Table;
import io.shardsmith.tests.chinook.Catalog.Employee;
import io.shardsmith.tests.chinook.Catalog.Track;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** What belongs to one customer. */
interface Sales {
  @Table
  record Customer(
      @Id @ShardKey int customerId,
      @Column(length = 40) String firstName,
      @Column(length = 20) String lastName,
      @Nullable String company,
      @Nullable String address,
      @Nullable String city,
      @Nullable String state,
      @Nullable String country,
      @Nullable String postalCode,
      @Nullable String phone,
      @Nullable String fax,
      @GlobalIndex(unique = true) @Column(length = 60) String email,
      @GlobalIndex @ForeignKey(Employee.class) @Nullable Integer supportRepId) {}

  @Table
  @Colocate(Customer.class)
  @ForeignKey(Customer.class)
  record Invoice(
      @ShardKey int customerId,
      @Id @GlobalIndex(unique = true) int invoiceId,
      @LocalIndex LocalDateTime invoiceDate,
      @Nullable String billingAddress,
      @Nullable String billingCity,
      @Nullable String billingState,
      @Nullable String billingCountry,
      @Nullable String billingPostalCode,
      @Column(precision = 10, scale = 2) BigDecimal total) {}

  @Table
  @Colocate(Invoice.class)
  record InvoiceLine(
      @ShardKey int customerId,
      @Id int invoiceLineId,
      @ForeignKey(Invoice.class) int invoiceId,
      @ForeignKey(Track.class) int trackId,
      @Column(precision = 10, scale = 2) BigDecimal unitPrice,
      int quantity) {}
}
