import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import Ajv2020 from "ajv/dist/2020.js";
import { parse as parseCsv } from "csv-parse/sync";
import harSchemas from "har-schema";
import MarkdownIt from "markdown-it";
import {
  eventsOf, everyFault, exported, folder, hostileKey, hostileTitles, oneLine, program, run, save, scenario,
} from "./support.js";

const require = createRequire(import.meta.url);

function validated(validate, text) {
  const data = JSON.parse(text);
  assert.ok(validate(data), JSON.stringify(validate.errors));
  return data;
}

const validTrace = new Ajv2020({ allowUnionTypes: true }).compile(require("../../../docs/trace.schema.json"));
const validHar = addFormats(new Ajv({ strict: false }))
  .addMetaSchema(require("ajv/dist/refs/json-schema-draft-06.json"))
  .addSchema(Object.values(harSchemas))
  .getSchema("har.json");

test("traces fit their JSON Schema, and a broken one does not", () => {
  for (const { name } of JSON.parse(run(program, "list", "--json")).designs) {
    validated(validTrace, exported("concurrent-first-use", "json", "--design", name, "--database", "mariadb"));
    validated(validTrace, exported(everyFault(), "json", "--design", name));
  }
  const trace = JSON.parse(exported("key-reuse", "json"));
  trace.events[0].kind = "teleport";
  assert.ok(!validTrace(trace));
});

test("a trace with a hostile title and key opens again to the same bytes", () => {
  const text = exported(scenario({ title: hostileTitles[0], key: hostileKey }), "json");
  const trace = validated(validTrace, text);
  assert.deepEqual([trace.title, trace.events[0].request.key], [hostileTitles[0], hostileKey]);
  assert.equal(exported(save("trace.json", text), "json"), text);
});

test("a trace that hides a charge is refused", () => {
  const trace = JSON.parse(exported("concurrent-first-use", "json"));
  const second = trace.events.findLast((event) => event.effects);
  delete second.effects;
  const { status, stderr } = spawnSync(program, ["run", save("trace.json", JSON.stringify(trace))], { encoding: "utf8" });
  assert.equal(status, 2);
  assert.match(stderr, new RegExp(`step ${second.step} differs`));
});

test("a HAR fits its schema, and a lost reply has status 0", () => {
  validated(validHar, exported(everyFault(), "har"));
  const { entries } = validated(validHar, exported(scenario({ key: hostileKey }), "har")).log;
  assert.deepEqual(entries.map(({ response }) => response.status), [0, 200]);
  assert.deepEqual(entries[0].request.headers[0], { name: "Idempotency-Key", value: hostileKey });
  assert.equal(JSON.parse(entries[0].request.postData.text).note, hostileKey);
  assert.ok(entries[1].response.headers.some(({ name }) => name === "Idempotent-Replayed"));
});

test("the CSV has a row for each event, and no formula", () => {
  const source = scenario({ key: hostileKey });
  const rows = parseCsv(exported(source, "csv"), { bom: true, columns: true });
  assert.deepEqual(rows.map((row) => row.headline), eventsOf(source).map((event) => event.summary));
  assert.equal(rows[0].key, `'${hostileKey}`);
  rows.flatMap(Object.values).forEach((cell) => assert.doesNotMatch(cell, /^\s*[=+@-]/));
});

test("the Markdown report holds hostile text and no markup of the user's", () => {
  for (const title of hostileTitles) {
    const markdown = exported(scenario({ title, key: `${hostileKey}|*x*` }), "markdown");
    const runs = new MarkdownIt({ html: true }).parse(markdown, {}).filter((token) => token.type === "inline");
    assert.deepEqual([...new Set(runs.flatMap(({ children }) => children.map(({ type }) => type)))], ["text"]);
    const texts = runs.map(({ children }) => children.map(({ content }) => content).join(""));
    assert.equal(texts[0], oneLine(title));
    assert.ok(texts.includes(`${hostileKey}|*x*`));
  }
});

test("without the window's program, PNG says what is missing", () => {
  const alone = join(folder, "idemlab");
  copyFileSync(program, alone);
  const { status, stderr } = spawnSync(alone, ["export", "key-reuse", "--format", "png"], { encoding: "utf8", env: { PATH: folder } });
  assert.equal(status, 2);
  assert.match(stderr, /idemlab-gui, which is not installed/);
});
