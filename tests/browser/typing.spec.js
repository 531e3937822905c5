/** Typing replaces, and goes where it was aimed. */
import { expect, SMALL_PHONE, test } from "./fixture.js";

test("a double click and 50 make 50 kg, however long the user waits between", async ({
  app,
  page,
}) => {
  await app.open();
  for (const [mass, waits] of [
    ["50", true],
    ["60", false],
  ]) {
    await page.mouse.dblclick(...(await app.pointOf(2)));
    if (waits) await expect(page.locator(".tile-editor input")).toHaveValue("16");
    await page.keyboard.type(`${mass}\n`);
    await app.expectMasses(`0 0 ${mass} 0 0`);
  }
  await app.row("CurrentMass").nth(2).dblclick();
  await expect(page.locator(".formula input")).toHaveValue("60");
  await page.keyboard.type("70\n");
  await app.expectMasses("0 0 70 0 0");
});

test("a second number in the same field replaces the first", async ({ app, page }) => {
  await app.open();
  await app.field("Mass at the start").click();
  await page.keyboard.type("32\n");
  await app.expectMasses("0 0 32 0 0");
  await page.keyboard.type("50\n");
  await app.expectMasses("0 0 50 0 0");
});

test("a row is typed at full speed, a tile after another", async ({ app, page }) => {
  await app.open();
  await app.drag([0]);
  for (const mass of ["11", "22", "33", "44"]) {
    await page.keyboard.type(`${mass}\n`);
    await page.keyboard.press("ArrowRight");
  }
  await app.expectMasses("11 22 33 44 0");
});

test("a refused entry comes back, to be mended", async ({ app, page }) => {
  await app.open();
  await app.drag([0]);
  await page.keyboard.type("5x\n");
  await expect(app.alert).toContainText("unknown unit");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Enter");
  await app.expectMasses("5 0 16 0 0");
});

for (const [device, options, touch] of [
  ["mouse", {}, (page, point) => page.mouse.click(...point)],
  ["finger", SMALL_PHONE, (page, point) => page.touchscreen.tap(...point)],
]) {
  test.describe(`by ${device}`, () => {
    test.use(options);

    test("what is typed in the table stays with its tile when another is picked", async ({
      app,
      page,
    }) => {
      await app.open();
      await app.row("CurrentMass").nth(1).click();
      await page.keyboard.type("750");
      await touch(page, await app.pointOf(3));
      await app.expectMasses("0 750 16 0 0");
      await app.row("CurrentMass").nth(0).click();
      await page.locator(".formula input").fill("8");
      await touch(page, await app.pointOf(4));
      await app.expectMasses("8 750 16 0 0");
    });
  });
}

test("a title that is selected whole is replaced, even if it changes first", async ({
  app,
  page,
}) => {
  await app.open();
  await app.type("Title", "First");
  await app.field("Title").selectText();
  await page.evaluate(() => document.querySelector("[aria-label=Undo]").click());
  await expect(app.field("Title")).toHaveValue("The 4:9:3 rule");
  await page.keyboard.type("Second");
  await expect(app.field("Title")).toHaveValue("Second");
});

test("Tab goes on to the next tile, in the table and on the stage", async ({ app, page }) => {
  await app.open();
  await app.row("CurrentMass").nth(0).dblclick();
  for (const key of [..."10", "Tab", ..."20", "Tab", ..."30", "Enter"])
    await page.keyboard.press(key);
  await app.expectMasses("10 20 30 0 0");
  await app.drag([3]);
  for (const key of ["4", "Tab", "5", "Enter"]) await page.keyboard.press(key);
  await app.expectMasses("10 20 30 4 5");
});
