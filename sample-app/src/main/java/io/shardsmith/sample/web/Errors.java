package io.shardsmith.sample.web;

import static java.util.stream.Collectors.joining;

import io.micronaut.http.HttpResponse;
import io.micronaut.http.HttpStatus;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Error;
import io.micronaut.http.exceptions.HttpStatusException;
import io.micronaut.http.server.exceptions.response.ErrorContext;
import io.micronaut.http.server.exceptions.response.JsonErrorResponseBodyProvider;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.sample.shop.Refusal;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Answers each failure with a status and {@code {"reason": "..."}}. */
@Controller
final class Errors implements JsonErrorResponseBodyProvider<Errors.Problem> {
  private static final System.Logger LOG = System.getLogger(Errors.class.getName());

  record Problem(String reason) {}

  static HttpStatusException notFound(String reason) {
    return new HttpStatusException(HttpStatus.NOT_FOUND, reason);
  }

  @Error(global = true)
  HttpResponse<Problem> refused(Refusal refusal) {
    return answer(HttpStatus.CONFLICT, refusal.getMessage());
  }

  @Error(global = true)
  HttpResponse<Problem> unfit(InvalidValueException unfit) {
    return answer(HttpStatus.BAD_REQUEST, unfit.getMessage());
  }

  /** The exception can name a node's address, which is for the log and not for customers. */
  @Error(global = true)
  HttpResponse<Problem> unavailable(RetryableException failure) {
    LOG.log(System.Logger.Level.WARNING, failure.getMessage());
    return answer(HttpStatus.SERVICE_UNAVAILABLE, "A node is busy, or does not answer.");
  }

  /** For the failures that Micronaut answers itself, such as a body that it cannot read. */
  @Override
  public Problem body(ErrorContext context, HttpResponse<?> response) {
    for (Throwable e = context.getRootCause().orElse(null); e != null; e = e.getCause()) {
      if (e instanceof HttpStatusException) {
        return new Problem(String.valueOf(e.getMessage()));
      }
      if (e instanceof JacksonException unfit && !unfit.getPath().isEmpty()) {
        String field = unfit.getPath().getLast().getPropertyName();
        return new Problem("The field '" + field + "' is missing, or does not fit its type.");
      }
    }
    if (context.getRootCause().orElse(null) instanceof JacksonException) {
      return new Problem("The body is not a JSON object.");
    }
    return new Problem(
        context.getErrors().stream().map(it -> it.getMessage()).collect(joining(" ")));
  }

  private static HttpResponse<Problem> answer(HttpStatus status, @Nullable String reason) {
    return HttpResponse.<Problem>status(status).body(new Problem(String.valueOf(reason)));
  }
}
