/** One piece of work is one draft, and nothing takes it away. */
import { expect, test } from "./fixture.js";

const stored = (page) =>
  page.evaluate(() =>
    Object.entries(localStorage).flatMap(([key, value]) =>
      key.startsWith("sloshbox:draft:") ? JSON.parse(value) : [],
    ),
  );
const titles = async (page) => (await stored(page)).map(({ title }) => title).sort();

async function makeDraft(app, title, mass) {
  await app.page.goto("about:blank");
  await app.open("./#scene:4-9-3");
  await app.type("Mass at the start", mass);
  await app.type("Title", title);
  await expect.poll(() => titles(app.page)).toContain(title);
}

test("opening a link, a lesson or a scene while playing leaves the draft as it was", async ({
  app,
  page,
}) => {
  await makeDraft(app, "Mine", "32");
  for (const leave of [
    () => page.evaluate(() => location.assign("#scene:visco-gel")),
    () =>
      app
        .button("Lessons")
        .click()
        .then(() => page.getByRole("button", { name: /^2\. / }).click()),
    () =>
      app
        .button("Scenes")
        .click()
        .then(() => page.getByRole("button", { name: /^A U-tube Does/ }).click()),
  ]) {
    await app.button("Play").click();
    await leave();
    await expect(app.field("Title")).not.toHaveValue("Mine");
    await app.button("Scenes").click();
    await page.getByRole("button", { name: /^Mine/ }).click();
    await app.button("Back to the start").click({ force: true });
    await app.expectMasses("0 0 32 0 0");
  }
  expect(await titles(page)).toEqual(["Mine"]);
});

test("coming back to the bare address goes on with one draft, and none is evicted", async ({
  app,
  page,
}) => {
  await makeDraft(app, "Mine", "32");
  const [{ token }] = await stored(page);
  await page.evaluate((old) => {
    for (let n = 0; n < 30; n++)
      localStorage[`sloshbox:draft:old-${n}`] = JSON.stringify({
        title: `Old ${n}`,
        token: old,
        savedAt: n,
      });
  }, token);
  for (const mass of ["40", "41", "42"]) {
    await page.goto("about:blank");
    await app.open();
    await app.type("Mass at the start", mass);
    await app.expectMasses(`0 0 ${mass} 0 0`);
  }
  await app.button("Scenes").click();
  await expect(app.button("Show all 31")).toBeVisible();
  await page.getByRole("searchbox").fill("old 17");
  await expect(page.locator(".draft b")).toHaveText(["Old 17"]);
  await expect
    .poll(() => page.locator(".draft img").evaluate((image) => image.naturalWidth))
    .toBeGreaterThan(0);
});

test("a double click on the bin deletes one draft, which can be put back later", async ({
  app,
  page,
}) => {
  await makeDraft(app, "First", "1");
  await makeDraft(app, "Second", "2");
  await app.button("Scenes").click();
  await app.button("Delete Second").dblclick();
  await expect(page.locator(".deleted")).toHaveCount(1);
  await page.goto("about:blank");
  await app.open();
  await expect(app.field("Title")).toHaveValue("First");
  await app.button("Scenes").click();
  await page.getByText("Bin (1)").click();
  await app.button("Put back Second").click();
  await expect(page.locator(".draft b")).toHaveText(["Second", "First"]);

  await app.button("Delete First").click();
  await page.getByText("Bin (1)").click();
  page.once("dialog", (dialog) => dialog.accept());
  await app.button("Empty the bin").click();
  await expect.poll(() => titles(page)).toEqual(["Second"]);
});

for (const [how, comeBack] of [
  ["a reload", (app) => app.page.reload()],
  ["leaving", (app) => app.page.goto("about:blank").then(() => app.open())],
]) {
  test(`an edit that the worker never got to outlives ${how}`, async ({ app, page }) => {
    await app.open();
    await expect(app.field("Mass at the start")).toHaveValue("16");
    await page.evaluate(() => {
      Worker.prototype.postMessage = () => {};
    });
    await app.type("Mass at the start", "32");
    await comeBack(app);
    await app.expectMasses("0 0 32 0 0");
    await expect
      .poll(async () => (await stored(page)).map(({ unsaved }) => unsaved))
      .toEqual([undefined]);
  });
}

test("undo leaves a lesson for the user's own scene, even if that has the lesson's title", async ({
  app,
  page,
}) => {
  const lesson = page.getByRole("region", { name: "Lesson" });
  await app.open();
  await app.type("Mass at the start", "32");
  await app.button("Lessons").click();
  await page.getByRole("button", { name: /^1\. / }).click();
  await app.button("Next").dblclick();
  await expect(lesson).toContainText("3 of");
  await app.button("Undo").click();
  await app.expectMasses("0 0 32 0 0");
  await expect(lesson).toBeHidden();
  await app.button("Redo").click();
  await expect(lesson).toContainText("3 of");
  await app.button("Next").click();
  await app.button("Leave the lesson").click();
  await app.button("Undo").click();
  await app.expectMasses("0 0 32 0 0");
});

test("settings, tiles and the drawing come back after other models, and after a reload", async ({
  app,
  page,
}) => {
  const reactions = ["Water + Sand -> Stone + Steam, 0.5"];
  await app.openScene({
    title: "Mine",
    model: "sand",
    map: ["Sand ~ .", "Ice # ."],
    seed: 7,
    tile: 0.5,
    reactions,
  });
  const before = await app.file();
  await app.model.selectOption("oni");
  await expect(page.getByRole("status")).toContainText("no use for: Reactions, Tile size");
  await app.model.selectOption("tanks");
  await expect(page.getByRole("status")).toContainText(
    "“Mine” cannot run as Tanks and pipes. It is kept",
  );
  await page.reload();
  await app.model.selectOption("sand");
  await expect(app.field("Title")).toHaveValue("Mine");
  expect(await app.file()).toEqual(before);
  expect(await titles(page)).toEqual(["Mine"]);
});

test("results and notices leave with their scene, and with what they were about", async ({
  app,
  page,
}) => {
  await app.open();
  await page.getByRole("tab", { name: "Check" }).click();
  await page.getByLabel(/^Readings:/).fill("0 0 16 0 0");
  await app.button("Check").click();
  await expect(page.locator(".verdict")).toContainText("No difference");
  await page.getByLabel(/^Readings:/).fill("0 0 17 0 0");
  await expect(page.locator(".verdict")).toBeHidden();

  await page.getByRole("tab", { name: "Ask" }).click();
  await app.field("Values").fill("3");
  await app.button("Sweep").click();
  await expect(page.locator(".ask-summary")).toBeVisible();
  await app.type("Mass at the start", "32");
  await expect(page.getByText("The scene has changed since you asked")).toBeVisible();
  await expect(page.locator(".ask-summary")).toBeHidden();

  await app.openFile("{ broken");
  await expect(app.alert).toContainText("Broken JSON");
  await page.evaluate(() => location.assign("#scene:visco-gel"));
  await expect(app.alert).toBeHidden();
  await expect(app.field("Values")).toHaveValue("");
});

test("Back leads to the work as it was left, however soon a link followed the edit", async ({
  app,
  page,
}) => {
  await app.open("./#scene:4-9-3");
  await app.type("Mass at the start", "32");
  await page.evaluate(() => location.assign("#scene:visco-gel"));
  await app.expectMasses("0 0 100 0 0");
  await page.goBack();
  await app.expectMasses("0 0 32 0 0");
  await app.type("Title", "Mine");
  await expect.poll(() => titles(page)).toEqual(["Mine"]);
});

test("a reload keeps a title that is still being typed, and the readings", async ({
  app,
  page,
}) => {
  await app.open();
  await page.getByRole("tab", { name: "Check" }).click();
  await page.getByLabel(/^Readings:/).fill("0 4 9");
  await app.field("Title").fill("Half a wor");
  await page.reload();
  await expect(app.field("Title")).toHaveValue("Half a wor");
  await page.getByRole("tab", { name: "Check" }).click();
  await expect(page.getByLabel(/^Readings:/)).toHaveValue("0 4 9");
});

test("a reload finds the work even if the address changed after the reload began", async ({
  app,
  page,
}) => {
  await app.open("./#scene:4-9-3");
  await page.keyboard.press("l");
  await page.getByRole("button", { name: /^2\. / }).click();
  await expect(page).toHaveURL(/#\w{40}/);
  await page.evaluate(() => history.replaceState(history.state, "", "#scene:4-9-3"));
  await page.reload();
  await expect(page.getByRole("region", { name: "Lesson" })).toContainText("1 of");
});
