// The official Stripe client against `idemlab serve`. Usage: node stripe_client.js PORT
"use strict";

const assert = require("node:assert/strict");
const { Agent } = require("node:http");
const { after, test } = require("node:test");
const Stripe = require("stripe");

const port = Number(process.argv[2]);
// The client leaves a reply that it retries unread, and that socket would keep Node alive.
const httpAgent = new Agent({ keepAlive: true });
after(() => httpAgent.destroy());
const clientFor = (account) => new Stripe(`sk_test_${account}`, { host: "127.0.0.1", port, protocol: "http", httpAgent });
const control = async (method, name, body) =>
  (await fetch(`http://127.0.0.1:${port}/_idemlab/${name}`, { method, body: JSON.stringify(body) })).json();
const chargesUnder = async (key) => (await control("GET", `ledger?key=${key}`)).counts.charge ?? 0;
const visa = { amount: 5000, currency: "usd", source: "tok_visa" };

test("creates, retrieves and lists charges", async () => {
  const stripe = clientFor("lists");
  const first = await stripe.charges.create({ ...visa, description: "Café & co", metadata: { order: 7 } });
  assert.match(first.id, /^ch_/);
  assert.deepEqual([first.object, first.amount, first.currency, first.paid], ["charge", 5000, "usd", true]);
  assert.deepEqual([first.description, first.metadata], ["Café & co", { order: "7" }]);
  assert.deepEqual(await stripe.charges.retrieve(first.id), first);

  const ids = [first.id];
  while (ids.length < 5) ids.unshift((await stripe.charges.create(visa)).id);
  const listed = await stripe.charges.list({ limit: 2 }).autoPagingToArray({ limit: 100 });
  assert.deepEqual(listed.map((charge) => charge.id), ids);
  await assert.rejects(clientFor("stranger").charges.retrieve(first.id), { statusCode: 404, code: "resource_missing" });
});

test("refunds a part, then the rest, and no more", async () => {
  const stripe = clientFor("refunds");
  const { id } = await stripe.charges.create(visa);
  assert.equal((await stripe.refunds.create({ charge: id, amount: 1500 })).amount, 1500);
  await assert.rejects(stripe.refunds.create({ charge: id, amount: 3501 }), { type: "StripeInvalidRequestError" });
  const rest = await stripe.refunds.create({ charge: id });
  assert.equal(rest.amount, 3500);
  assert.deepEqual(await stripe.refunds.retrieve(rest.id), rest);
  await assert.rejects(stripe.refunds.create({ charge: id }), { code: "charge_already_refunded" });
  const charge = await stripe.charges.retrieve(id);
  assert.deepEqual([charge.amount_refunded, charge.refunded], [5000, true]);
  assert.equal((await stripe.refunds.list({ charge: id })).data.length, 2);
});

test("confirms a payment intent once", async () => {
  const stripe = clientFor("intents");
  const { id, status } = await stripe.paymentIntents.create({ amount: 900, currency: "eur", metadata: { a: "b" } });
  assert.equal(status, "requires_payment_method");
  const confirm = (payment_method, idempotencyKey) => stripe.paymentIntents.confirm(id, { payment_method }, { idempotencyKey });
  await assert.rejects(confirm("pm_card_chargeDeclined", "no"), { type: "StripeCardError" });
  const paid = await confirm("pm_card_visa", "yes");
  assert.deepEqual([paid.status, paid.amount_received, paid.metadata], ["succeeded", 900, { a: "b" }]);
  assert.deepEqual(await confirm("pm_card_visa", "yes"), paid);
  assert.deepEqual(await stripe.paymentIntents.retrieve(id), paid);
  await assert.rejects(confirm("pm_card_visa", "again"), { statusCode: 400 });
  assert.deepEqual((await stripe.charges.list()).data.map((charge) => charge.id), [paid.latest_charge]);
  assert.equal((await stripe.refunds.create({ payment_intent: id })).amount, 900);

  const atOnce = await stripe.paymentIntents.create({ amount: 1, currency: "eur", payment_method: "pm_card_visa", confirm: true });
  assert.equal((await stripe.charges.retrieve(atOnce.latest_charge)).payment_intent, atOnce.id);
  assert.deepEqual((await stripe.paymentIntents.list()).data.map((intent) => intent.status), ["succeeded", "succeeded"]);
});

for (const fault of ["drop-reply", "drop-request", "provider-timeout", "store-down"]) {
  test(`retries through ${fault} with one charge`, async () => {
    const stripe = clientFor(fault);
    await control("POST", "faults", { fault });
    const charge = await stripe.charges.create(visa);
    assert.deepEqual((await control("GET", "faults")).armed, []);
    assert.equal(charge.lastResponse.headers["idempotent-replayed"], fault === "drop-reply" ? "true" : undefined);
    assert.deepEqual((await stripe.charges.list()).data.map((each) => each.id), [charge.id]);
  });
}

test("raises its idempotency error for a changed amount", async () => {
  const stripe = clientFor("errors");
  await stripe.charges.create(visa, { idempotencyKey: "reused" });
  await assert.rejects(stripe.charges.create({ ...visa, amount: 9000 }, { idempotencyKey: "reused" }), {
    type: "StripeIdempotencyError",
  });
  assert.equal(await chargesUnder("reused"), 1);
});

test("raises its card error for a decline, and again for its replay", async () => {
  const decline = () =>
    clientFor("errors").charges.create({ ...visa, source: "tok_chargeDeclined" }, { idempotencyKey: "declined" }).catch((error) => error);
  const [first, second] = [await decline(), await decline()];
  assert.deepEqual([first.type, first.code, first.statusCode], ["StripeCardError", "card_declined", 402]);
  assert.deepEqual([second.charge, second.headers["idempotent-replayed"]], [first.charge, "true"]);
  assert.equal(await chargesUnder("declined"), 0);
});
