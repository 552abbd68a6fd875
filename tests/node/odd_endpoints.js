// Charge endpoints, sound and unsound, for `idemlab verify` to judge. It prints its address.
// Usage: node odd_endpoints.js [KEY.pem CERTIFICATE.pem]
"use strict";

const { readFileSync } = require("node:fs");
const { text } = require("node:stream/consumers");
const { setTimeout: sleep } = require("node:timers/promises");

const records = new Map();
let charges = 0;
let queue = Promise.resolve();
let callsBeforeDying = 3;

const canonical = (body) => JSON.stringify(Object.entries(JSON.parse(body)).sort());

// A duplicate waits for the first request's result, and never sees a 409.
async function charge(key, fingerprint) {
  if (key === undefined) return [400, "{}"];
  if (!records.has(key)) records.set(key, { fingerprint, id: sleep(150, ++charges) });
  const record = records.get(key);
  return record.fingerprint === fingerprint ? [200, JSON.stringify({ id: await record.id })] : [422, "{}"];
}

const routes = {
  "/waits": (key, body) => charge(key, canonical(body)),
  "/one-at-a-time": (key, body) => (queue = queue.then(() => charge(key, canonical(body)))),
  "/raw-hash": (key, body) => charge(key, body),
  "/large": async (key, body, socket, query) => {
    const [status, reply] = await charge(key, canonical(body));
    return [status, reply.replace(/(?<=\d)}/, `,"note":"${"x".repeat(query.get("bytes"))}"}`)];
  },
  "/forwards": async (key, body, socket, query) => {
    const reply = await fetch(query.get("to"), { method: "POST", headers: key && { "idempotency-key": key }, body });
    return [reply.status, await reply.text()];
  },
  "/constant": () => [200, '{"id":"ch_1"}'],
  "/html": () => [200, "<html>Thank you</html>"],
  "/no-id": () => [200, '{"ok":true}'],
  "/denied": () => [401, "{}"],
  "/broken": () => [504, "{}"],
  "/slow": () => new Promise(() => {}),
  "/hangs-up": (key, body, socket) => void socket.destroy(),
  "/not-http": (key, body, socket) => void socket.end("220 mail ready\r\n\r\n"),
  "/dies": (key, body, socket) => (callsBeforeDying-- > 0 ? charge(key, body) : void socket.destroy()),
};

async function handle(request, response) {
  const body = await text(request).catch(() => null);
  const { pathname, searchParams } = new URL(request.url, "http://localhost");
  const key = request.headers["idempotency-key"];
  const answer = body !== null && (await routes[pathname](key, body, request.socket, searchParams));
  if (answer) response.writeHead(answer[0]).end(answer[1]);
}

const [key, cert] = process.argv.slice(2).map((file) => readFileSync(file));
const scheme = key ? "https" : "http";
const server = require(`node:${scheme}`).createServer({ key, cert }, handle);
server.listen(0, "127.0.0.1", () => console.log(`${scheme}://127.0.0.1:${server.address().port}`));
