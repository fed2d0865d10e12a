package io.shardsmith.tests;

import java.net.InetSocketAddress;

/** What the harness does differently on each engine. */
interface Server {
  void create(String database, Collation collation);

  void drop(String database);

  String url(String database);

  /** Where the server listens. */
  InetSocketAddress address();

  /** The URL that reaches a database in plain text through a proxy on a loopback port. */
  String proxiedUrl(String database, int port);

  /** A reader for one connection's traffic. */
  WireReader newWireReader();
}
