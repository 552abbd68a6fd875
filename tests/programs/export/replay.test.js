import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { parse as parseCsv } from "csv-parse/sync";
import {
  eventsOf, exportedFile, hostileKey, hostileTitles, launchChromium, oneLine, program, run, save, scenario,
} from "./support.js";

const browser = await launchChromium();
after(() => browser.close());

async function withReplay(file, viewport, use) {
  const page = await browser.newPage({ viewport });
  const url = pathToFileURL(file).href;
  const trouble = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => request.url() === url || trouble.push(request.url()));
  await page.goto(url);
  await use(page);
  await page.close();
  assert.deepEqual(trouble, []);
}

const desktop = { width: 1280, height: 720 };

for (const [name, viewport] of Object.entries({ phone: { width: 360, height: 740 }, desktop })) {
  test(`the replay steps through a double charge on a ${name}`, () =>
    withReplay(exportedFile("concurrent-first-use", "html"), viewport, async (page) => {
      let charges = 0;
      for (const event of eventsOf("concurrent-first-use")) {
        await page.getByRole("button", { name: "Step" }).click();
        charges += event.effects?.length ?? 0;
        assert.equal(await page.textContent("#headline"), event.summary);
        assert.match(await page.textContent("#tallies"), new RegExp(`Charges: ${charges} made`));
        assert.equal((await page.textContent("#verdict")).includes("once"), charges === 2);
      }
      assert.equal(charges, 2);
      assert.equal(await page.locator(".record").count(), 2);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

      await page.keyboard.press("Home");
      assert.equal(await page.locator(".record").count(), 0);
      await page.getByRole("button", { name: "Play" }).click();
      await page.waitForFunction(() => document.getElementById("slider").value === "2");
    }));
}

test("a range of steps starts with the records as they then stood", () =>
  withReplay(exportedFile("dropped-response", "html", "--design", "claim-first", "--steps", "4-6"), desktop, async (page) => {
    assert.match(await page.textContent("#records"), /processing/);
    await page.keyboard.press("End");
    assert.equal(await page.textContent("#position"), "6 / 6");
  }));

test("a lane is renamed when a later attempt takes it over", () =>
  withReplay(exportedFile(scenario({ retries: 2 }), "html"), desktop, async (page) => {
    const names = () => page.locator("#lanes text").allTextContents();
    assert.deepEqual(await names(), ["● phone", "phone.1", "phone.2", "phone.3", "Database", "Provider"]);
    await page.keyboard.press("End");
    assert.equal((await names())[1], "phone.4");
  }));

test("a hostile title and key stay text in the replay", async () => {
  for (const title of hostileTitles) {
    await withReplay(exportedFile(scenario({ title, key: hostileKey }), "html"), desktop, async (page) => {
      assert.equal(await page.textContent("h1"), title);
      await page.keyboard.press("End");
      assert.ok((await page.locator("dd").allTextContents()).includes(hostileKey));
    });
  }
});

test("the class report fits a phone, and a hostile name stays text in it and in the gradebook", async () => {
  const handIn = save("a.handin", `format = 1
name = ${JSON.stringify(hostileTitles[0])}
student_id = ${JSON.stringify(hostileKey)}
answers.reject-key-reuse.design = "<?php function handle(): Response { return respond(200); }"
`);
  const report = save("report.html", "");
  const csv = run(program, "grade", "reject-key-reuse", handIn, "--html", report, "--csv", "-");
  const [row] = parseCsv(csv, { bom: true, columns: true });
  assert.deepEqual([row.name, row.student_id], [`'${oneLine(hostileTitles[0])}`, `'${hostileKey}`]);
  await withReplay(report, { width: 360, height: 740 }, async (page) => {
    assert.deepEqual(await page.locator("bdi").allTextContents(), [oneLine(hostileTitles[0]), hostileKey]);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
});
