package io.shardsmith.spring.bank;

import io.shardsmith.spring.ShardsmithTransactionManager;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Runs a test's work under each form of the annotation. */
@Service
class Teller {
  @Transactional
  void required(Runnable work) {
    work.run();
  }

  @Transactional(propagation = Propagation.REQUIRES_NEW)
  void requiresNew(Runnable work) {
    work.run();
  }

  @Transactional(propagation = Propagation.NESTED)
  void nested(Runnable work) {
    work.run();
  }

  @Transactional(propagation = Propagation.NOT_SUPPORTED)
  void notSupported(Runnable work) {
    work.run();
  }

  @Transactional(propagation = Propagation.SUPPORTS)
  void supports(Runnable work) {
    work.run();
  }

  @Transactional(propagation = Propagation.MANDATORY)
  void mandatory(Runnable work) {
    work.run();
  }

  @Transactional(propagation = Propagation.NEVER)
  void never(Runnable work) {
    work.run();
  }

  @Transactional(readOnly = true)
  void readOnly(Runnable work) {
    work.run();
  }

  @Transactional(isolation = Isolation.SERIALIZABLE)
  void serializable(Runnable work) {
    work.run();
  }

  @Transactional(timeout = 60)
  void withinAMinute(Runnable work) {
    work.run();
  }

  @Transactional(label = ShardsmithTransactionManager.DISTRIBUTED)
  void distributed(Runnable work) {
    work.run();
  }
}
