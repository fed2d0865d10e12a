/** What users write on their entities and repositories. */
module io.shardsmith.annotations {
  exports io.shardsmith.annotations;
}
