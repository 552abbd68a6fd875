// Runs `idemlab serve` and stripe-stateful-mock in turn under wrk, on loopback, and prints Markdown tables.
// Usage: node tests/bench/server/compare.js [--seconds 5] [--rounds 3] [--records 1000000] [--only rates|size]
// It needs the release build and wrk, installs the peer, and reads CPU time and memory from Linux's /proc.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { randomInt } = require("node:crypto");
const { once } = require("node:events");
const fs = require("node:fs");
const { loadavg } = require("node:os");
const path = require("node:path");
const { parseArgs } = require("node:util");

const text = (fallback) => ({ type: "string", default: fallback });
const { values: options } = parseArgs({
  options: { seconds: text("5"), rounds: text("3"), records: text("1000000"), only: text("") },
});
const build = path.join(__dirname, "../../../build/release");
const connectionCounts = [256, 32, 1];
const microsecondsPerTick = 1e4;
const running = new Set();
// Beside the build, since a temporary folder may be in memory, where a sync is free.
const scratch = fs.mkdtempSync(path.join(build, "bench-"));

async function start(command, args) {
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "inherit"] });
  running.add(child);
  const [line] = await once(child.stdout, "data");
  const proc = (name) => fs.readFileSync(`/proc/${child.pid}/${name}`, "utf8");
  return {
    url: /http:\S+/.exec(line)[0],
    ticks: () => proc("stat").split(" ").slice(13, 15).reduce((sum, field) => sum + Number(field), 0),
    peakMegabytes: () => /VmHWM:\s*(\d+)/.exec(proc("status"))[1] / 1024,
    async stop() {
      child.kill();
      await once(child, "exit");
      running.delete(child);
    },
  };
}

const startPeer = () => start(process.execPath, [path.join(__dirname, "peer.js")]);

async function startIdemlab() {
  const folder = fs.mkdtempSync(path.join(scratch, "data-"));
  const server = await start(path.join(build, "bin/idemlab"), ["serve", "--port", "0", "--quiet", "--data", folder]);
  const ledger = () => fetch(`${server.url}/_idemlab/ledger?limit=0`, { headers: { Connection: "close" } });
  return {
    ...server,
    charges: async () => (await (await ledger()).json()).counts.charge ?? 0,
    stop: () => server.stop().then(() => fs.rmSync(folder, { recursive: true })),
  };
}

async function load(server, connections, seconds, key) {
  const [ticks, charges] = [server.ticks(), await server.charges?.()];
  const args = ["-t1", `-c${connections}`, `-d${seconds}s`, "--timeout=30s", "-s", path.join(__dirname, "load.lua")];
  const output = execFileSync("wrk", [...args, server.url, "--", randomInt(2 ** 31), ...(key ? [key] : [])]);
  const { requests, p99, errors, seconds: elapsed } = JSON.parse(/\{.*\}/.exec(output)[0]);
  assert.equal(errors, 0, "every request must succeed");
  if (server.charges) {
    const made = (await server.charges()) - charges;
    assert.ok(key ? made <= 1 : made >= requests, `${requests} requests made ${made} charges`);
  }
  return { rate: requests / elapsed, p99, cpu: ((server.ticks() - ticks) * microsecondsPerTick) / requests };
}

// The warm-up lets the peer's JIT compile, and makes the first use of a key that is to be replayed.
async function measureNew(startServer, connections, key) {
  const server = await startServer();
  await load(server, key ? 1 : connections, 2, key);
  const result = await load(server, connections, options.seconds, key);
  await server.stop();
  return result;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const whole = (value) => Math.round(value).toLocaleString("en");

/** The cells of one row: both rates, the median of the rounds' ratios, then p99 and CPU time of both. */
async function inTurn(measureFirst, measureSecond) {
  const rounds = [];
  while (rounds.length < options.rounds) rounds.push([await measureFirst(), await measureSecond()]);
  const both = (name, show) => [0, 1].map((side) => show(median(rounds.map((round) => round[side][name]))));
  const ratio = median(rounds.map(([first, second]) => first.rate / second.rate));
  return [...both("rate", whole), ratio.toFixed(2), both("p99", (ms) => ms.toFixed(1)).join(" / "), both("cpu", whole).join(" / ")];
}

const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

function printHead(cells) {
  const all = [...cells, "Ratio", "p99, ms", "CPU, µs a request"];
  console.log();
  printRow(all);
  printRow(all.map(() => "---"));
}

async function compareRates() {
  const quiet = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--silent"];
  execFileSync("npm", ["install", "--prefix", __dirname, ...quiet], { stdio: "inherit" });
  printHead(["Keys", "Connections", "idemlab, a second", "Peer, a second"]);
  for (const key of [undefined, "replayed"]) {
    for (const connections of connectionCounts) {
      const cells = await inTurn(() => measureNew(startIdemlab, connections, key), () => measureNew(startPeer, connections, key));
      printRow([key ?? "fresh", connections, ...cells]);
    }
  }
}

async function compareSizes() {
  const [connections] = connectionCounts;
  const full = await startIdemlab();
  while ((await full.charges()) < options.records) await load(full, connections, 5);
  printHead(["Records stored", "Full, a second", "Empty, a second"]);
  const records = whole(await full.charges());
  printRow([records, ...(await inTurn(() => load(full, connections, options.seconds), () => measureNew(startIdemlab, connections)))]);
  console.log(`\nPeak resident memory of the full server: ${whole(full.peakMegabytes())} MB`);
  await full.stop();
}

process.on("SIGINT", () => process.exit(1));
process.on("exit", () => {
  running.forEach((child) => child.kill("SIGKILL"));
  fs.rmSync(scratch, { recursive: true, maxRetries: 3 });
});

(async () => {
  console.log(`Medians of ${options.rounds} rounds of ${options.seconds} s. Load average at the start: ${loadavg()[0]}`);
  if (options.only !== "size") await compareRates();
  if (options.only !== "rates") await compareSizes();
})();
