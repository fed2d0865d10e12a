package io.shardsmith.sample.web;

import io.micronaut.http.HttpStatus;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Delete;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.Put;
import io.micronaut.http.annotation.Status;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import io.shardsmith.sample.demo.Census;
import io.shardsmith.sample.demo.Resharder;
import io.shardsmith.sample.demo.Traffic;
import io.shardsmith.sample.shop.Customer;
import io.shardsmith.sample.shop.Customers;
import io.shardsmith.sample.shop.Refusal;
import java.util.List;

/** The picture of the cluster and its buttons, each of which answers with the new picture. */
@Controller("/api/cluster")
@ExecuteOn(TaskExecutors.BLOCKING)
final class ClusterController {
  record Picture(
      List<Census.Node> nodes, int spares, Traffic.State traffic, Resharder.State change) {}

  private final Customers customers;
  private final Census census;
  private final Traffic traffic;
  private final Resharder resharder;

  ClusterController(Customers customers, Census census, Traffic traffic, Resharder resharder) {
    this.customers = customers;
    this.census = census;
    this.traffic = traffic;
    this.resharder = resharder;
  }

  @Get
  Picture picture() {
    // Read first, so that a change that is shown as done shows in the nodes too.
    Resharder.State change = resharder.state();
    return new Picture(census.nodes(), resharder.spares().size(), traffic.state(), change);
  }

  @Put("/traffic")
  Picture setTraffic(@Body Requests.TrafficSwitch request) {
    traffic.setRunning(request.running());
    return picture();
  }

  @Put("/celebrity")
  Picture makeCelebrity(@Body Requests.Celebrity request) {
    traffic.setCelebrity(
        customers
            .get(request.customerId())
            .orElseThrow(() -> Errors.notFound("No customer has that id.")));
    traffic.setRunning(true);
    return picture();
  }

  @Delete("/celebrity")
  Picture endFame() {
    traffic.setCelebrity(null);
    return picture();
  }

  @Post("/celebrity/node")
  @Status(HttpStatus.ACCEPTED)
  Picture isolateCelebrity() {
    Customer celebrity = traffic.state().celebrity();
    if (celebrity == null) {
      throw new Refusal("There is no celebrity to isolate.");
    }
    resharder.isolate(celebrity);
    return picture();
  }

  @Post("/nodes")
  @Status(HttpStatus.ACCEPTED)
  Picture addNode() {
    resharder.addNode();
    return picture();
  }
}
