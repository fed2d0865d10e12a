package io.shardsmith.sample;

import io.micronaut.runtime.Micronaut;
import io.micronaut.runtime.server.EmbeddedServer;

/** Starts the shop. Its nodes and its port are in {@code application.properties}. */
public final class Application {
  private Application() {}

  public static void main(String[] args) {
    var context = Micronaut.build(args).mainClass(Application.class).banner(false).start();
    IO.println("The shop is open at " + context.getBean(EmbeddedServer.class).getURL());
  }
}
