package io.shardsmith.admin.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.Conversions;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fills a twin for writers that do not know of it. No database's own {@code lower} agrees with
 * Java's fold, so the trigger carries a table of the characters that change.
 */
record FoldTrigger(Vendor vendor, String table, String source, String twin) {
  private static final String UNFOLDED = changingCharacters();
  private static final String FOLDED = requireNonNull(Conversions.fold(UNFOLDED));

  /** They can be run again. */
  List<String> statements() {
    return switch (vendor.dialect()) {
      case POSTGRESQL -> onPostgreSql();
      case MARIADB ->
          List.of(
              onMariaDb("insert", "coalesce(new.%2$s, '') = ''"),
              onMariaDb("update", "not (new.%1$s <=> old.%1$s) and new.%2$s <=> old.%2$s"));
      case H2 -> List.of(onH2());
    };
  }

  private List<String> onPostgreSql() {
    return List.of(
        """
        create or replace function %s() returns trigger language plpgsql as $$
        begin
          if (tg_op = 'INSERT' and coalesce(new.%3$s, '') = '') or (tg_op = 'UPDATE'
              and new.%2$s is distinct from old.%2$s and new.%3$s is not distinct from old.%3$s) then
            new.%3$s := translate(new.%2$s, '%4$s', '%5$s');
          end if;
          return new;
        end $$\
        """
            .formatted(name(), vendor.quote(source), vendor.quote(twin), UNFOLDED, FOLDED),
        "create or replace trigger %s before insert or update on %s for each row execute function %1$s()"
            .formatted(name(), vendor.quote(table)));
  }

  private String onMariaDb(String event, String condition) {
    String from = vendor.quote(source);
    String to = vendor.quote(twin);
    return """
    create or replace trigger %s_%s before %2$s on %s for each row
    if %s then
      begin
        declare given, folded longtext character set utf8mb4 collate utf8mb4_nopad_bin default '';
        declare place int;
        set given = new.%s;
        for i in 1 .. coalesce(char_length(given), 0) do
          set place = locate(substring(given, i, 1), _utf8mb4 x'%s' collate utf8mb4_nopad_bin);
          set folded = concat(folded,
            if(place = 0, substring(given, i, 1), substring(_utf8mb4 x'%s', place, 1)));
        end for;
        set new.%s = if(given is null, null, folded);
      end;
    end if\
    """
        .formatted(
            name(),
            event,
            vendor.quote(table),
            condition.formatted(from, to),
            from,
            hex(UNFOLDED),
            hex(FOLDED),
            to);
  }

  /** H2's triggers are Java, which the server compiles. */
  private String onH2() {
    return """
    create trigger if not exists %s before insert, update on %s for each row as $$
    org.h2.api.Trigger create() {
      return new org.h2.tools.TriggerAdapter() {
        public void fire(Connection connection, ResultSet before, ResultSet after) throws SQLException {
          String text = after.getString("%s");
          int[] folded = text == null ? null
              : text.codePoints().map(Character::toUpperCase).map(Character::toLowerCase).toArray();
          after.updateString("%s", folded == null ? null : new String(folded, 0, folded.length));
        }
      };
    }
    $$\
    """
        .formatted(name(), vendor.quote(table), source, twin);
  }

  /** The two names together could be longer than a name may be. */
  private String name() {
    byte[] subject = (table + "." + source).getBytes(UTF_8);
    return "shardsmith_fold_" + HexFormat.of().toHexDigits(Tokens.of(subject));
  }

  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(UTF_8));
  }

  private static String changingCharacters() {
    int[] changing =
        IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
            .filter(c ->
                Character.isLowerCase(c) || Character.isUpperCase(c) || Character.isTitleCase(c))
            .filter(c -> !Character.toString(c).equals(Conversions.fold(Character.toString(c))))
            .toArray();
    return new String(changing, 0, changing.length);
  }
}
