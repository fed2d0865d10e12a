package io.shardsmith.benchmarks.shapes;

import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.Table;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;

/** A row of 31 columns. */
@Table("wide")
public record Wide(
    @Id @ShardKey long id,
    long amount1,
    String label1,
    @Column(precision = 12, scale = 2) BigDecimal price1,
    long amount2,
    String label2,
    @Column(precision = 12, scale = 2) BigDecimal price2,
    long amount3,
    String label3,
    @Column(precision = 12, scale = 2) BigDecimal price3,
    long amount4,
    String label4,
    @Column(precision = 12, scale = 2) BigDecimal price4,
    long amount5,
    String label5,
    @Column(precision = 12, scale = 2) BigDecimal price5,
    long amount6,
    String label6,
    @Column(precision = 12, scale = 2) BigDecimal price6,
    long amount7,
    String label7,
    @Column(precision = 12, scale = 2) BigDecimal price7,
    long amount8,
    String label8,
    @Column(precision = 12, scale = 2) BigDecimal price8,
    long amount9,
    String label9,
    @Column(precision = 12, scale = 2) BigDecimal price9,
    long amount10,
    String label10,
    @Column(precision = 12, scale = 2) BigDecimal price10) {

  static Wide of(long n) {
    String text = "The label of row " + n;
    BigDecimal price = BigDecimal.valueOf(n, 2);
    return new Wide(
        n, n, text, price, n, text, price, n, text, price, n, text, price, n, text, price, n, text,
        price, n, text, price, n, text, price, n, text, price, n, text, price);
  }

  static Wide read(ResultSet row) throws SQLException {
    return new Wide(
        row.getLong(1),
        row.getLong(2),
        row.getString(3),
        row.getBigDecimal(4),
        row.getLong(5),
        row.getString(6),
        row.getBigDecimal(7),
        row.getLong(8),
        row.getString(9),
        row.getBigDecimal(10),
        row.getLong(11),
        row.getString(12),
        row.getBigDecimal(13),
        row.getLong(14),
        row.getString(15),
        row.getBigDecimal(16),
        row.getLong(17),
        row.getString(18),
        row.getBigDecimal(19),
        row.getLong(20),
        row.getString(21),
        row.getBigDecimal(22),
        row.getLong(23),
        row.getString(24),
        row.getBigDecimal(25),
        row.getLong(26),
        row.getString(27),
        row.getBigDecimal(28),
        row.getLong(29),
        row.getString(30),
        row.getBigDecimal(31));
  }
}
