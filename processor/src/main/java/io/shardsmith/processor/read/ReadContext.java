package io.shardsmith.processor.read;

import io.shardsmith.processor.model.DatabaseModel;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** What reading a repository needs, once its database's entities have passed their checks. */
public record ReadContext(
    Elements elements,
    Types types,
    Reporter reporter,
    ValueTypes valueTypes,
    DatabaseModel database) {}
