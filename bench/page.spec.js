/** `cargo xtask bench-page`: the built site, measured in Chromium. */
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, PHONE, test } from "../tests/browser/fixture.js";

const TYPES = {
  html: "text/html",
  js: "text/javascript",
  css: "text/css",
  wasm: "application/wasm",
  svg: "image/svg+xml",
};
/** Lighthouse's phone: slow 4G, and a processor four times as slow. */
const SLOW = { latency: 150, downloadThroughput: 1.6e6 / 8 };

/** As a static host serves it: compressed. It also slows the worker's requests, which Chromium's throttle does not. */
function slowHost() {
  let freeAt = 0;
  return createServer(({ url }, response) => {
    const name = url === "/" ? "index.html" : url.slice(1);
    const body = gzipSync(readFileSync(`dist/${name}`));
    const headers = {
      "Content-Type": TYPES[name.split(".").pop()] ?? "",
      "Content-Encoding": "gzip",
    };
    freeAt =
      Math.max(freeAt, performance.now() + SLOW.latency) +
      (1000 * body.length) / SLOW.downloadThroughput;
    setTimeout(() => response.writeHead(200, headers).end(body), freeAt - performance.now());
  }).listen(0, "127.0.0.1");
}

test.describe(() => {
  test.use(PHONE);

  test("first Step on a slow phone", async ({ app, page, context }) => {
    const host = slowHost();
    await once(host, "listening");
    await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await page.goto(`http://127.0.0.1:${host.address().port}/`, { waitUntil: "commit" });
    const seconds = await page.evaluate(async () => {
      const until = async (find) => {
        while (!find()) await new Promise(requestAnimationFrame);
        return find();
      };
      (await until(() => document.querySelector("button.step"))).click();
      await until(() => document.querySelector(".clock input")?.value === "1");
      return performance.now() / 1000;
    });
    await app.expectMasses("0 4 9 3 0");
    console.log(`First Step: ${seconds.toFixed(2)} s`);
    host.close();
    expect(seconds).toBeLessThanOrEqual(2.5);
  });
});

for (const scene of [
  "asteroid",
  "sandbox",
  "splash-pool",
  "four-methods",
  "airlock",
  "big-wing",
  "mountain-springs",
]) {
  test(`playing ${scene}`, async ({ app, page }) => {
    await page.goto(`./#scene:${scene}`);
    await expect(app.stage).toHaveAttribute("data-view");
    await app.button("Play").click();
    const found = await page.evaluate(async (seconds) => {
      const tick = () => Number(document.querySelector(".clock input").value);
      const [tasks, first] = [[], tick()];
      let pictures = 0;
      new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({
        type: "longtask",
      });
      new MutationObserver(() => pictures++).observe(document.querySelector("#stage"), {
        attributeFilter: ["data-view"],
      });
      await new Promise((done) => setTimeout(done, 1000 * seconds));
      const longest = Math.max(0, ...tasks.map(({ duration }) => duration));
      return {
        "ticks/s": (tick() - first) / seconds,
        "pictures/s": pictures / seconds,
        "long tasks": tasks.length,
        "longest, ms": longest,
      };
    }, 10);
    console.log(scene, JSON.stringify(found));
  });
}

test("memory over ten minutes of the largest scene", async ({ app, page, browser }) => {
  test.setTimeout(700_000);
  await app.open("./#scene:asteroid");
  // At the game's own speed, the snapshots alone take nine minutes to fill their budget.
  await page.getByRole("combobox", { name: /^Speed/ }).selectOption("10");
  await app.button("Play").click();
  const [session, megabytes] = [await browser.newBrowserCDPSession(), []];
  for (let minute = 1; minute <= 10; minute++) {
    await new Promise((done) => setTimeout(done, 60_000));
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
    const sizes = execFileSync("ps", ["-o", "rss=", "-p", ids.join()], { encoding: "utf8" })
      .trim()
      .split(/\s+/);
    megabytes.push(Math.round(sizes.reduce((sum, size) => sum + Number(size), 0) / 1024));
    console.log(
      `At tick ${await app.tick.inputValue()}, MB by the minute: ${megabytes.join(", ")}`,
    );
  }
  expect(Math.max(...megabytes.slice(5))).toBeLessThan(1.05 * Math.max(...megabytes.slice(0, 5)));
});
