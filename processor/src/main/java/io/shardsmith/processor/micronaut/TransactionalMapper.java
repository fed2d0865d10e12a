package io.shardsmith.processor.micronaut;

import com.google.auto.service.AutoService;
import io.micronaut.core.annotation.AnnotationValue;
import io.micronaut.inject.annotation.AnnotationMapper;
import io.micronaut.inject.annotation.NamedAnnotationMapper;
import io.micronaut.inject.visitor.VisitorContext;
import java.lang.annotation.Annotation;
import java.util.List;

/** Has Micronaut intercept {@code @Transactional} methods, which by itself it ignores. */
@AutoService(AnnotationMapper.class)
@SuppressWarnings("rawtypes") // The service is a generic interface.
public final class TransactionalMapper implements NamedAnnotationMapper {
  private static final String ADVICE = "io.shardsmith.micronaut.ShardedTransaction";

  /** For the service loader. */
  public TransactionalMapper() {}

  @Override
  public String getName() {
    return "jakarta.transaction.Transactional";
  }

  @Override
  public List<AnnotationValue<?>> map(AnnotationValue<Annotation> found, VisitorContext context) {
    return context.getClassElement(ADVICE).isPresent()
        ? List.of(AnnotationValue.builder(ADVICE).build())
        : List.of();
  }
}
