package io.shardsmith.processor.model;

import java.time.Duration;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/** The JDK's types that have no stored type of their own, and what each is stored as. */
public enum StandardType {
  BYTE(Byte.class, SqlType.SMALLINT),
  CHARACTER(Character.class, SqlType.TEXT),
  OFFSET_DATE_TIME(OffsetDateTime.class, SqlType.INSTANT),
  ZONED_DATE_TIME(ZonedDateTime.class, SqlType.INSTANT),
  OFFSET_TIME(OffsetTime.class, SqlType.TEXT),
  YEAR(Year.class, SqlType.INTEGER),
  YEAR_MONTH(YearMonth.class, SqlType.DATE),
  MONTH_DAY(MonthDay.class, SqlType.TEXT),
  DURATION(Duration.class, SqlType.BIGINT),
  PERIOD(Period.class, SqlType.TEXT),
  ZONE_ID(ZoneId.class, SqlType.TEXT),
  ZONE_OFFSET(ZoneOffset.class, SqlType.INTEGER);

  private final Class<?> javaClass;
  private final SqlType sqlType;

  StandardType(Class<?> javaClass, SqlType sqlType) {
    this.javaClass = javaClass;
    this.sqlType = sqlType;
  }

  public Class<?> javaClass() {
    return javaClass;
  }

  public SqlType sqlType() {
    return sqlType;
  }
}
