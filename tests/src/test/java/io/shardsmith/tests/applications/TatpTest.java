package io.shardsmith.tests.applications;

import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.applications.Tatp.*;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

class TatpTest {
  private static final int SUBSCRIBERS = 12;

  private final SplittableRandom random = new SplittableRandom(1);

  @OnEachEngine
  void answersAsOneDatabase(Databases databases) {
    var twin =
        new Twin<>(
            databases,
            ShardedTatp::open,
            "subscriber",
            "access_info",
            "special_facility",
            "call_forwarding");
    load(twin);
    Tatp tatp = twin.cluster();
    Register register = twin.both(Register.class, Tatp::register);

    for (int round = 0; round < 60; round++) {
      int id = random.nextInt(SUBSCRIBERS);
      short type = below(4);
      short start = (short) (8 * below(3));
      tatp.useTransaction(() -> register.deleteForwarding(register.idOf(number(id)), type, start));
      tatp.useTransaction(() -> {
        int found = register.idOf(number(id));
        if (register.facilityTypes(found).contains((int) type)) {
          short end = (short) (start + 1 + below(8));
          register.insertForwarding(found, type, start, end, number(below(999)));
        }
      });
      tatp.useTransaction(() -> {
        register.updateBit(id, below(2));
        register.updateFacility(id, below(4), below(256));
      });
      register.updateLocation(number(id), random.nextLong(1L << 32));
      register.subscriberData(id);
      register.newDestination(id, type, 8 * below(3), 1 + below(12));
      register.accessData(id, below(4));
    }

    twin.assertEveryMethodFoundSomething();
  }

  private void load(Twin<Tatp> twin) {
    List<Subscriber> subscribers = new ArrayList<>();
    List<AccessInfo> access = new ArrayList<>();
    List<SpecialFacility> facilities = new ArrayList<>();
    for (int id = 0; id < SUBSCRIBERS; id++) {
      subscribers.add(
          new Subscriber(
              id,
              number(id),
              below(2),
              below(2),
              below(16),
              below(16),
              below(256),
              below(256),
              id,
              id));
      for (short type = below(4); type >= 0; type--) {
        access.add(new AccessInfo(id, type, below(256), below(256), "A" + below(99), "B" + id));
      }
      for (short type = below(4); type >= 0; type--) {
        short active = (short) Math.min(1, below(7));
        facilities.add(new SpecialFacility(id, type, active, below(256), below(256), "C" + id));
      }
    }
    Loader loader = twin.cluster().loader();
    twin.insert("subscriber", loader::subscribers, subscribers);
    twin.insert("access_info", loader::accessInfo, access);
    twin.insert("special_facility", loader::facilities, facilities);
  }

  private short below(int bound) {
    return (short) random.nextInt(bound);
  }

  private static String number(int id) {
    return "%015d".formatted(id);
  }
}
