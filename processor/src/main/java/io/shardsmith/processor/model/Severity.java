package io.shardsmith.processor.model;

/** Whether a finding stops the build. */
public enum Severity {
  ERROR,
  WARNING
}
