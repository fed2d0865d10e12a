package io.shardsmith.runtime.outbox;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.Transactions;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.transaction.ApplicationTransaction;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.transaction.Transaction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One transaction on one node, which applies letters to any number of its keys. */
public final class Delivery {
  private final Outbox outbox;
  private final Call call;
  private final Transaction transaction;
  private final Owner owner;
  private @Nullable Letter current;

  Delivery(Outbox outbox, Call call, Transaction transaction, Owner owner) {
    this.outbox = outbox;
    this.call = call;
    this.transaction = transaction;
    this.owner = owner;
  }

  /** The transaction's connection. */
  public Session session() {
    return transaction.on(call, owner).session();
  }

  /** Runs the application's code, whose calls may use only the key that the letter is for. */
  public void runFor(Letter letter, Transactions.Action<Exception> handler) throws Exception {
    ApplicationTransaction keyed = requireNonNull(call.transaction());
    keyed.moveOnTo(letter.to().group(), letter.to().token());
    current = letter;
    handler.run();
    keyed.requireAlive();
    current = null;
  }

  /** Sends letters from keys that this delivery is for. */
  public void send(List<Letter> letters) {
    outbox.send(transaction, transaction.on(call, owner), letters);
  }

  /** The letter whose handler did not return. */
  @Nullable Letter culprit() {
    return current;
  }
}
