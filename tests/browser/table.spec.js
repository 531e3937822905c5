/** The reader's table: every number whole, with its unit, and the answer in view. */
import { expect, SMALL_PHONE, test } from "./fixture.js";

/** The cells in view, as a reader sees them, and those of them that are cut or covered. */
const survey = (page) =>
  page.evaluate(() => {
    const grid = document.querySelector(".grid");
    const view = grid.getBoundingClientRect();
    const left = grid.querySelector("th").getBoundingClientRect().right;
    const [right, bottom] = [view.left + grid.clientWidth, Math.min(view.bottom, innerHeight)];
    const [rows, cut] = [{}, []];
    for (const figure of grid.querySelectorAll("td .figure:not(.words)")) {
      const cell = figure.parentElement.getBoundingClientRect();
      const box = figure.getBoundingClientRect();
      if (cell.right <= left + 1 || cell.left >= right - 1 || box.top >= bottom) continue;
      const label = figure.closest("tr").querySelector("th").textContent.replace(/^\d/, "");
      const unit = getComputedStyle(figure.lastElementChild, "::after").content.replaceAll('"', "");
      // A clamp's mark is a picture, whose title is no part of the number.
      const parts = [...figure.childNodes].filter((node) => node.nodeName !== "svg");
      const digits = parts.map((node) => node.textContent).join("");
      const text = `${digits} ${unit}`.trim();
      rows[label] = [...(rows[label] ?? []), text];
      const isWhole =
        box.left >= Math.max(left, cell.left) - 1 && box.right <= Math.min(right, cell.right) + 1;
      if (!isWhole || box.bottom > bottom + 1) cut.push(`${label}: ${text}`);
    }
    return { rows, cut };
  });

async function expectReadable(page, labels, columns) {
  await expect(async () => {
    const { rows, cut } = await survey(page);
    expect(cut).toEqual([]);
    expect(Object.keys(rows)).toEqual(expect.arrayContaining(labels));
    if (columns) expect(rows[labels[0]]).toHaveLength(columns);
  }).toPass({ timeout: 5000 });
}

const ANSWER = ["TempMass", "InflowMass", "NewMass"];

for (const [name, options] of [
  ["a phone", SMALL_PHONE],
  ["a small laptop", { viewport: { width: 1280, height: 800 } }],
]) {
  test.describe(`on ${name}`, () => {
    test.use(options);

    test("a reader steps ten ticks, and every number of all twelve rows is whole and has its unit", async ({
      app,
      page,
    }) => {
      await app.open("./#scene:4-9-3");
      for (let tick = 1; tick <= 10; tick++) {
        await app.button("Step").click();
        await expect(page.locator("caption")).toContainText(`from tick ${tick} to`);
        await expectReadable(page, ANSWER, 5);
        const { rows } = await survey(page);
        expect(Object.keys(rows)).toHaveLength(12);
        for (const text of Object.values(rows).flat())
          expect(text).toMatch(/^(0|–|yes|no|-?[\d.]+ (kg|g|mg))$/);
        // The fault's own case: a quarter of 3.7979 less 2.3633 kg.
        if (tick === 4)
          await expect.poll(async () => (await survey(page)).rows.InflowMass[0]).toBe("358.6 g");
      }
    });

    test("the answer and its clamp are in view in a lesson, a wide row, a world and tanks", async ({
      app,
      page,
    }) => {
      await app.open("./#scene:naphtha-left-only");
      await expect(app.row("InflowMass").getByRole("img")).toBeInViewport({ ratio: 1 });
      for (const [scene, tick, labels] of [
        ["water-film", "40", ANSWER],
        ["u-tube", "9", ["CurrentMass", "NextMass"]],
        ["one-gift", "3", ["CurrentMass", "NextMass"]],
        ["spaceship", "30", ["Moved"]],
      ]) {
        await page.goto("about:blank");
        await app.open(`./#scene:${scene}`);
        await app.type("Tick", tick);
        await expect(page.locator("caption")).toContainText(`from tick ${tick} to`);
        await expectReadable(page, labels);
      }
      await page.evaluate(() => document.activeElement.blur());
      await page.keyboard.press("l");
      await page.getByRole("button", { name: /^4\. / }).click();
      await app.button("Next").click();
      await expect(page.locator("tr.named").last()).toContainText("UseFlow");
      await expectReadable(page, [...ANSWER, "UseFlow"]);
    });
  });
}

test.describe("on a phone", () => {
  test.use(SMALL_PHONE);

  test("in full precision, and after a swipe, no column is half in view", async ({ app, page }) => {
    await app.open();
    await app.type("Tick", "7");
    await app.button("Table options").tap();
    await page.getByLabel("Full precision").check();
    await page.keyboard.press("Escape");
    await expect(app.button("Later columns")).toBeVisible();
    await page.locator(".grid").evaluate((grid) => grid.scrollTo({ left: 37 }));
    await expectReadable(page, ANSWER);
    await page.locator(".grid").evaluate((grid) => grid.scrollTo({ left: 9999 }));
    await expect(app.button("Later columns")).toBeHidden();
    await expectReadable(page, ANSWER);
  });

  test("rows that are folded away can be shown", async ({ app, page }) => {
    await app.open("./#scene:u-tube");
    await page.getByRole("button", { name: /^\d+ more$/ }).tap();
    await expect(page.locator("tbody tr")).toHaveCount(14);
  });
});
