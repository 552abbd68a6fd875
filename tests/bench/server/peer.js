// The peer's own command listens on every interface, so this starts it on loopback.
"use strict";

const { createServer } = require("node:http");
const { createExpressApp } = require("stripe-stateful-mock");

const server = createServer(createExpressApp()).listen(0, "127.0.0.1", () => {
  console.log(`listening on http://127.0.0.1:${server.address().port}`);
});
