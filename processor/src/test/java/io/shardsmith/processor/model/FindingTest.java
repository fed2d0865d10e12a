package io.shardsmith.processor.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FindingTest {
  private static final Finding FINDING = Finding.error(Tag.UNKNOWN_COLUMN, "no such column");

  @Test
  void rendersTheProblemThenThePlaceThenTheRemedy() {
    String sql = "select *\r\n\tfrom t\twhere nmae = 1\r\norder by 1";

    assertThat(at(sql, "nmae = 1\r\norder").withNote("why").withHelp("how").render("Orders.open"))
        .isEqualTo(
            """
            [UnknownColumn] Orders.open: no such column
              from t where nmae = 1
                           ^^^^^^^^
              note: why
              help: how\
            """);
  }

  @Test
  void pointsPastTheLastWordWhenTheSqlEndsTooSoon() {
    assertThat(FINDING.at("select * from\n", new Span(14, 14)).render("A.b").lines().skip(1))
        .containsExactly("  select * from", "               ^");
  }

  @Test
  void cutsALongLineAroundThePlace() {
    List<String> lines =
        at("a, ".repeat(500) + "nmae" + ", b".repeat(500), "nmae").render("A.b").lines().toList();

    assertThat(lines.get(1)).hasSizeLessThan(200).startsWith("  ...").endsWith("...");
    assertThat(lines.get(2).indexOf("^^^^")).isEqualTo(lines.get(1).indexOf("nmae"));
  }

  @Test
  void offersANameOnlyWhenItIsNear() {
    List<String> columns = List.of("id", "customer_id", "name");

    assertThat(Suggestions.nearest("nmae", columns)).contains("name");
    assertThat(Suggestions.nearest("customerId", columns)).contains("customer_id");
    assertThat(Suggestions.nearest("ix", columns)).isEmpty();
    assertThat(Suggestions.nearest("total", columns)).isEmpty();
  }

  private static Finding at(String sql, String part) {
    return FINDING.at(sql, new Span(sql.indexOf(part), sql.indexOf(part) + part.length()));
  }
}
