import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  eventsOf, everyFault, exported, exportedFile, hostileTitles, launchChromium, oneLine, run, scenario,
} from "./support.js";

const browser = await launchChromium();
after(() => browser.close());
const page = await browser.newPage();
await page.addScriptTag({ path: "node_modules/@mermaid-js/tiny/dist/mermaid.tiny.js" });

const textsIn = (svg) => page.evaluate((xml) => {
  const picture = new DOMParser().parseFromString(xml, "image/svg+xml");
  if (picture.querySelector("parsererror")) throw new Error(picture.querySelector("parsererror").textContent);
  return [...picture.querySelectorAll("text")].map((text) => text.textContent);
}, svg);

/** Each gives the texts that its reader draws. */
const readers = {
  svg: textsIn,
  mermaid: (source) => page.evaluate(async (text) => {
    const holder = document.createElement("div");
    holder.innerHTML = (await mermaid.render("diagram", text)).svg;
    return [...holder.querySelectorAll("text")].map((label) => label.textContent);
  }, source),
  // Through a pipe, since Java cannot open the folder's accented name in the C locale.
  plantuml: (input) =>
    textsIn(execFileSync("plantuml", ["-pipe", "-tsvg", "-charset", "UTF-8"], { input, encoding: "utf8" })),
};

for (const [format, draw] of Object.entries(readers)) {
  test(`${format} draws every step of a run`, async () => {
    for (const source of ["concurrent-first-use", everyFault()]) {
      const texts = await draw(exported(source, format));
      for (const { step } of eventsOf(source)) {
        assert.ok(texts.some((text) => text.split(" · ")[0] === String(step)), `step ${step} of ${source}`);
      }
    }
  });

  test(`${format} keeps a hostile title and key as text`, async () => {
    for (const title of hostileTitles) {
      const texts = await draw(exported(scenario({ title, key: `<b>#;"` }), format));
      assert.ok(texts.some((text) => text.startsWith(oneLine(title))), texts.join("\n"));
      assert.ok(texts.some((text) => text.includes(`key <b>#;"`)), texts.join("\n"));
    }
  });
}

test("poppler finds each step on exactly one page of the PDF", () => {
  const source = scenario({ title: hostileTitles[0], retries: 15 });
  const file = exportedFile(source, "pdf");
  assert.ok(run("pdfinfo", file).includes(oneLine(hostileTitles[0])));
  const pages = run("pdftotext", "-layout", file, "-").split("\f").slice(0, -1);
  assert.ok(pages.length > 1);
  pages.forEach((text) => assert.match(text, /=1\+1 <\/script>[^]*Database +Provider/));
  const margin = run("pdftotext", "-x", "0", "-y", "0", "-W", "54", "-H", "900", file, "-");
  assert.deepEqual(margin.trim().split(/\s+/).map(Number), eventsOf(source).map(({ step }) => step));
});

test("the PNG is the SVG's picture at twice the size", async () => {
  const [, width, height] = exported("key-reuse", "svg").match(/width="(\d+)" height="(\d+)"/);
  const size = await page.evaluate(async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    return [image.width, image.height];
  }, readFileSync(exportedFile("key-reuse", "png"), "base64"));
  assert.deepEqual(size, [2 * width, 2 * height]);
});
