package io.shardsmith.processor.read.entity;

import io.shardsmith.processor.check.schema.EntityFindings;
import io.shardsmith.processor.model.Finding;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The names of tables, indexes and constraints, which PostgreSQL keeps in one namespace. */
final class Namespace {
  private final Map<String, String> owners = new HashMap<>();

  /** Takes the name, or says who has it. */
  Optional<Finding> claim(String name, String owner) {
    return Optional.ofNullable(owners.putIfAbsent(name, owner))
        .map(first -> EntityFindings.nameTaken(name, first));
  }
}
