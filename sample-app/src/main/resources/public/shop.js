import { $, api, copyOf, element, notify, on } from "./page.js";

const money = new Intl.NumberFormat("en", { style: "currency", currency: "USD" }).format;

/** Whom the page is shopping as. */
export let customer;

function showAccount(account) {
  customer = account.customer;
  $("#name").textContent = customer.name;
  $("#email").textContent = customer.email;
  $("#credit").textContent = money(account.credit);
  $("#purchases").replaceChildren(
    ...account.purchases.map(({ orderId, product, quantity }) =>
      element("li", "", element("span", "", `${quantity} × ${product}`), element("span", "quiet", `no. ${orderId}`)),
    ),
  );
}

function report(done, { result, nodes }) {
  showAccount(result);
  notify(`${done} Visited ${nodes.join(", ")}.`);
}

function productCard({ id, name, price }) {
  const card = copyOf("#product");
  $("use", card).setAttribute("href", `products.svg#product-${id}`);
  $("h3", card).textContent = name;
  $("p", card).textContent = money(price);
  $("button", card).ariaLabel = `Order ${name}`;
  on($("button", card), async () => {
    const body = { productId: id, quantity: 1 };
    report(`Ordered: ${name}.`, await api("POST", `customers/${customer.id}/orders`, { body, action: "the order" }));
    await showLeaderboard();
  });
  return card;
}

async function showLeaderboard(action) {
  const { result } = await api("GET", "leaderboard", { action });
  $("#leaderboard").replaceChildren(
    ...result.map(({ name, spent }) => element("li", "", element("span", "", name), element("span", "", money(spent)))),
  );
}

on($("#sign-up"), async (body) => {
  report("Welcome!", await api("POST", "customers", { body, action: "the sign-up" }));
  $("#sign-up").reset();
});

on($("#find"), async (fields) => {
  report("Found.", await api("GET", `customers?${new URLSearchParams(fields)}`, { action: "the search by email" }));
});

on($("#gift"), async ({ toEmail, amount }) => {
  const id = crypto.getRandomValues(new BigUint64Array(2)).join("-");
  const body = { from: customer.id, toEmail, amount };
  const answer = await api("PUT", `gifts/${id}`, { body, action: "the gift" });
  report(answer.status === 202 ? "The gift is on its way." : `Gave ${money(amount)}.`, answer);
});

on($("#refresh"), () => showLeaderboard("the leaderboard"));

async function open() {
  showAccount((await api("GET", "customers/1", { action: "the account" })).result);
  $("#products").replaceChildren(...(await api("GET", "products")).result.map(productCard));
  await showLeaderboard();
}

open().catch((failure) => notify(failure.message, true));
