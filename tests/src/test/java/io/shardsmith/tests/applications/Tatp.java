package io.shardsmith.tests.applications;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The seven transactions of the Telecom Application Transaction Processing benchmark, on a mobile
 * network's subscriber register. Of each ten like columns of a subscriber, two are kept.
 */
@ShardedDatabase(
    entities = {
      Tatp.Subscriber.class,
      Tatp.AccessInfo.class,
      Tatp.SpecialFacility.class,
      Tatp.CallForwarding.class
    })
interface Tatp extends Database {
  Loader loader();

  Register register();

  @Table
  record Subscriber(
      @Id @ShardKey int sId,
      @GlobalIndex(unique = true) @Column(length = 15) String subNbr,
      short bit1,
      short bit2,
      short hex1,
      short hex2,
      short byte1,
      short byte2,
      long mscLocation,
      long vlrLocation) {}

  @Table
  @Colocate(Subscriber.class)
  record AccessInfo(
      @ShardKey @ForeignKey(Subscriber.class) int sId,
      @Id short aiType,
      short data1,
      short data2,
      @Column(length = 3) String data3,
      @Column(length = 5) String data4) {}

  @Table
  @Colocate(Subscriber.class)
  record SpecialFacility(
      @ShardKey @ForeignKey(Subscriber.class) int sId,
      @Id short sfType,
      short isActive,
      short errorCntrl,
      short dataA,
      @Column(length = 5) String dataB) {}

  @Table
  @Colocate(SpecialFacility.class)
  record CallForwarding(
      @ShardKey int sId,
      @Id @ForeignKey(SpecialFacility.class) short sfType,
      @Id short startTime,
      short endTime,
      @Column(length = 15) String numberx) {}

  record AccessData(short data1, short data2, String data3, String data4) {}

  @Repository
  interface Loader {
    @Insert
    void subscribers(List<Subscriber> rows);

    @Insert
    void accessInfo(List<AccessInfo> rows);

    @Insert
    void facilities(List<SpecialFacility> rows);
  }

  @Repository
  interface Register {
    @Query("SELECT * FROM subscriber WHERE s_id = :id")
    Subscriber subscriberData(int id);

    @Query(
        """
        SELECT cf.numberx
        FROM special_facility AS sf, call_forwarding AS cf
        WHERE (sf.s_id = :id AND sf.sf_type = :type AND sf.is_active = 1)
          AND (cf.s_id = sf.s_id AND cf.sf_type = sf.sf_type)
          AND (cf.start_time <= :start AND :end < cf.end_time)\
        """)
    Set<String> newDestination(int id, int type, int start, int end);

    @Query(
        "SELECT data1, data2, data3, data4 FROM access_info WHERE s_id = :id AND ai_type = :type")
    Optional<AccessData> accessData(int id, int type);

    @Query("UPDATE subscriber SET bit1 = :bit WHERE s_id = :id")
    int updateBit(int id, short bit);

    @Query("UPDATE special_facility SET data_a = :data WHERE s_id = :id AND sf_type = :type")
    int updateFacility(int id, int type, short data);

    @Query("UPDATE subscriber SET vlr_location = :location WHERE sub_nbr = :number")
    int updateLocation(String number, long location);

    @Query("SELECT s_id FROM subscriber WHERE sub_nbr = :number")
    int idOf(String number);

    @Query("SELECT sf_type FROM special_facility WHERE s_id = :id")
    Set<Integer> facilityTypes(int id);

    @Query("INSERT INTO call_forwarding VALUES (:id, :type, :start, :end, :target)")
    int insertForwarding(int id, short type, short start, short end, String target);

    @Query(
        "DELETE FROM call_forwarding WHERE s_id = :id AND sf_type = :type AND start_time = :start")
    int deleteForwarding(int id, int type, int start);
  }
}
