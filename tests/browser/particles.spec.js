import { expect, PHONE, test } from "./fixture.js";

const current = (page) => page.locator("tr[aria-current=true] td");

test("collisions are stepped one by one, with velocities before and after", async ({
  app,
  page,
}) => {
  await app.open("./#scene:billiards");
  await app.button("Next collision").click();
  await expect(current(page).nth(2)).toHaveText("2");
  await expect(current(page)).toHaveText([/./, "1", "2", "4", "0", "-2", "0", "-2", "0", "4", "0"]);
  await expect(app.inspector).toContainText("Hits disc 2");
  await app.button("Next collision").click();
  await expect(current(page)).toHaveText([
    /./,
    "3",
    "4",
    "5",
    "0",
    "1.8",
    "-2.4",
    "0",
    "0",
    "3.2",
    "2.4",
  ]);
  await expect(app.tick).toHaveValue("50");
  await expect(page.locator(".picture-key")).toContainText("The ring marks collision 1");
  await expect(app.gauge("Energy")).toHaveText("22.5");
  await app.button("Previous collision").click();
  await expect(current(page).nth(2)).toHaveText("2");
});

test("spray, a drawn obstacle and a tilted wing come back from the link and from a rewind", async ({
  app,
  page,
  stranger,
}) => {
  await app.open("./#scene:wing");
  await app.arriveAt(20);
  await app.button("Wing").click();
  await app.drag([60, 45], [90, 50], [130, 66]);
  await app.button("Obstacle").click();
  await app.drag([170, 20], [175, 40]);
  await app.button("Spray").click();
  await app.drag([20, 90], [40, 95]);
  await app.arriveAt(240);
  await expect(app.gauge("Lift")).toHaveText(/^-\d{4}/);
  await expect(app.gauge("Leaks")).toHaveText("0");
  await stranger.open(await app.copyLink());
  const momentum = await app.gauge("Momentum y").textContent();
  await expect(stranger.gauge("Momentum y")).toHaveText(momentum);
  await app.arriveAt(10);
  await expect(app.gauge("Momentum y")).not.toHaveText(momentum);
  await app.arriveAt(240);
  await expect(app.gauge("Momentum y")).toHaveText(momentum);
  await page.getByRole("button", { name: /, balanced/ }).click();
  await expect(page.getByText("Sprayed")).toBeVisible();
});

test("lift against angle is one sweep", async ({ app, page }) => {
  await app.open("./#scene:wing");
  await page.getByRole("tab", { name: "Ask" }).click();
  await expect(page.getByRole("combobox", { name: "Vary" })).toHaveValue("angle");
  await app.field("Values").fill("4");
  await app.field("Seeds").fill("1");
  await app.button("Sweep").click();
  await expect(page.getByRole("row", { name: /^-30 -\d/ })).toBeAttached({ timeout: 30_000 });
  await expect(page.getByRole("row", { name: /^30 \d/ })).toBeAttached();
});

test("the speeds are charted against Maxwell-Boltzmann, and the gauges have a history", async ({
  app,
  page,
}) => {
  await app.open("./#scene:maxwell-boltzmann");
  await page.getByRole("tab", { name: "Chart" }).click();
  await expect(page.getByRole("tabpanel")).toContainText(/At tick 0, .* within [3-6]\d\.\d points/);
  await app.type("Tick", "600");
  await expect(page.getByRole("tabpanel")).toContainText(/At tick 600, .* within [0-2]\.\d points/);
  await page.getByRole("combobox", { name: "What to chart" }).selectOption("Energy");
  await expect(page.locator(".u-legend")).toContainText("Energy");
  await page.getByRole("tab", { name: "History" }).click();
  await expect(page.locator("tr[aria-current=true] th")).toHaveText("600");
});

test("any scene runs in all four styles, with their counters", async ({ app, page }) => {
  await app.open("./#scene:hard-discs");
  await page.getByRole("combobox", { name: "Collisions" }).selectOption("all");
  await app.type("Tick", "30");
  await expect(app.gauge("Overlaps")).toHaveText(["0", /^[1-9]/, /^[1-9]/, /^\d/]);
  await expect(app.gauge("Stale")).toHaveText(/^[1-9]/);
  await app.button("Push apart").click();
  await expect(page.locator(".compared")).toHaveCount(3);
});

test("the keyboard sprays an empty box and picks a disc", async ({ app, page }) => {
  await app.open("./#scene:billiards");
  await app.start("New world");
  await expect(app.button("0, balanced")).toBeVisible();
  await app.stage.focus();
  for (const key of ["p", "Enter", "ArrowRight", "Enter", "v", "Enter"])
    await page.keyboard.press(key);
  await expect(app.inspector.getByRole("heading", { level: 2 })).toContainText(/^Disc \d/);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap follows a disc, and a bad setting keeps the scene", async ({ app, page }) => {
    await app.open("./#scene:billiards");
    await page.touchscreen.tap(...(await app.pointOf(10, 3)));
    await page.getByRole("tab", { name: "Why" }).tap();
    await expect(app.inspector).toContainText("Disc 4");
    await page.getByRole("tab", { name: "Edit" }).tap();
    await app.type("Box width", "8");
    await expect(app.alert).toContainText("Particle 2, at [9.1, 7.5], is not wholly inside");
    await expect(app.button("4, balanced")).toBeVisible();
  });
});
