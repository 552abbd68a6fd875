import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const program = process.env.IDEMLAB_PROGRAM;
export const folder = mkdtempSync(join(tmpdir(), "idemlab export é "));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Markup of every format at once. A diagram shows so much of a key only in its title. */
export const hostileTitles = [
  `=1+1 </script><b>"it's"</b> #; &amp;\nمرحبا 😀`,
  "**a** __b__ --c-- //d// ~~e~~ \\n `f` [[g]] [h](i) |j| <U+0041>",
  "%%{init: {}}%% %date() $$x$$ /' style a:#b; <!-- www.a.b",
];
export const hostileKey = `=1+1 </script>"'#;, م😀`;
export const oneLine = (text) => text.replaceAll("\n", " ");

export function save(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** One charge whose reply is lost, then `retries` more replies lost, and at last one that arrives. */
export function scenario({ title = "Lost replies", key = "k1", retries = 0 }) {
  const stage = Array.from({ length: retries + 1 }, (_, n) =>
    `{ send = "phone" }, { drop = "phone.${n + 1}", message = "reply" }`);
  return save("scenario.toml", `format = 1
title = ${JSON.stringify(title)}
design = "claim-first"
stage = [${stage}]
[intents.order]
body = { amount = 5000, currency = "USD", note = ${JSON.stringify(key)} }
[clients.phone]
intent = "order"
key = ${JSON.stringify(key)}
`);
}

/** Every kind of step that the built-in scenarios lack. */
export const everyFault = () => save("faults.toml", `format = 1
design = "reference"
stage = [
  { send = "phone" }, { duplicate = "phone.1", message = "request" },
  { drop = "phone.1", message = "provider-reply" }, { run = "phone.1b", to = "end" },
  { send = "phone" }, { drop = "phone.2", message = "request" },
  { store = "down" }, { send = "phone" }, { run = "phone.3", to = "end" }, { store = "up" },
  { jump = "25h" }, { sweep = true }, { send = "phone" }, { crash = "phone.4" },
]
[intents.order]
body = { amount = 5000, currency = "USD" }
[clients.phone]
intent = "order"
`);

export const run = (command, ...args) =>
  execFileSync(command, args, { encoding: "utf8", maxBuffer: 1 << 28, env: { ...process.env, DISPLAY: "" } });

export const exported = (source, format, ...flags) => run(program, "export", source, "--format", format, ...flags);

export function exportedFile(source, extension, ...flags) {
  const file = join(folder, `export.${extension}`);
  run(program, "export", source, "--output", file, ...flags);
  return file;
}

export const eventsOf = (source, ...flags) => JSON.parse(exported(source, "json", ...flags)).events;

export function launchChromium() {
  const executablePath = process.env.PATH.split(delimiter).map((dir) => join(dir, "chromium")).find(existsSync);
  if (!executablePath) throw new Error("chromium is not on the PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
