import { readdirSync, readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { launchFirefox, serve } from "../../scripts/browser.mjs";
import {
  auditCompas,
  auditHiring,
  button,
  downloadReport,
  everythingStored,
  expectRaceGap,
  HIRING_GAP,
  MARKER,
  openFiles,
  spawnWorker,
  storedForOffline,
  test,
} from "./helpers.mjs";

const SINGLE_FILE = pathToFileURL("dist/evenhand.html").href;
const SAMPLES = readdirSync("samples").filter((name) => name.endsWith(".csv"));

async function expectEverySample(page) {
  await page.waitForFunction(() => globalThis.evenhandHost);
  for (const name of SAMPLES) {
    const size = await page.evaluate(async (name) => (await evenhandHost.sample(name)).size, name);
    expect(size, name).toBe(statSync(`samples/${name}`).size);
  }
}

test.describe("privacy", () => {
  test("an audit makes no request and stores no cell", async ({ page, context, site, hiring }) => {
    await page.goto(site.url);
    await storedForOffline(page);
    const requested = [];
    const addresses = [];
    context.on("request", (request) => requested.push(request.url()));
    page.on("framenavigated", (frame) => addresses.push(frame.url()));
    site.requests.length = 0;

    const report = await auditHiring(page, hiring);

    expect(JSON.stringify(report)).toContain(MARKER);
    // The browser, not the page, looks for a new release and fetches the icons when it likes.
    const isFromApp = (url) => !/^(blob|data):|\/service-worker\.js$|\/icons\/[\w.-]+$/.test(url);
    expect([...requested, ...site.requests].filter(isFromApp)).toEqual([]);
    expect(addresses.join()).not.toContain(MARKER);
    const stored = await everythingStored(page);
    expect(stored.includes("two_year_recid"), "the search sees the cached samples").toBe(true);
    expect(stored.includes(MARKER), "the marker is stored").toBe(false);
  });

  for (const form of ["site", "single file"]) {
    test(`the ${form} and its workers cannot reach a second server`, async ({ page, site }) => {
      const other = await serve("samples");
      const url = `${other.url}titanic.csv`;
      // Without `no-cors`, the fetch would fail whatever the policy.
      const reaches = (url) =>
        fetch(url, { mode: "no-cors" }).then(
          () => true,
          () => false,
        );
      try {
        await page.goto(`${other.url}README.md`);
        expect(await page.evaluate(reaches, url), "a page without the policy").toBe(true);
        await page.goto(form === "site" ? site.url : SINGLE_FILE);
        const worker = await spawnWorker(page);
        other.requests.length = 0;

        for (const place of [page, worker]) {
          expect(await place.evaluate(reaches, url)).toBe(false);
          expect(await place.evaluate(reaches, site.url), "the app's own host").toBe(false);
        }
        expect(other.requests).toEqual([]);
      } finally {
        await other.close();
      }
    });
  }
});

test.describe("static hosting", () => {
  test("it runs from a sub-path, and loads a sample only on demand", async ({ browser, site }) => {
    const page = await browser.newPage({ serviceWorkers: "block" });
    await page.goto(site.url);
    await expect(button(page, /^COMPAS/)).toBeVisible();
    const samplesFetched = () => site.requests.filter((path) => path.endsWith(".csv"));
    expect(samplesFetched()).toEqual([]);

    await auditCompas(page);

    expect(samplesFetched()).toHaveLength(1);
    const { pathname } = new URL(site.url);
    expect(site.requests.filter((path) => !path.startsWith(pathname))).toEqual([]);
    await page.close();
  });

  test("the start screen works before the engine, and a file waits for it", async ({
    page,
    site,
    hiring,
  }) => {
    let deliver;
    const delivered = new Promise((done) => {
      deliver = done;
    });
    await page.route("**/worker-*.wasm", (route) => delivered.then(() => route.continue()));
    await page.goto(site.url);
    await expect(button(page, /^COMPAS/)).toBeVisible();
    await page.getByLabel("Data file").setInputFiles(hiring.data);
    await expect(page.getByText("Reading…")).toBeVisible();
    await expect(page.evaluate((url) => fetch(url), site.url)).rejects.toThrow("Failed to fetch");
    deliver();
    await expect(page.getByText("Which columns are protected?")).toBeVisible();
  });

  test("after one visit it reloads and audits with the host gone", async ({ page, site }) => {
    await page.goto(site.url);
    await storedForOffline(page);
    await site.close();

    await page.reload();
    await expectEverySample(page);
    await auditCompas(page);
  });

  test("its manifest and icons let it be installed", async ({ page, context, site }) => {
    await page.goto(site.url);
    const devtools = await context.newCDPSession(page);
    const { url, errors, data } = await devtools.send("Page.getAppManifest");
    expect(errors).toEqual([]);
    const { icons } = JSON.parse(data);
    expect(icons.map(({ sizes }) => sizes)).toEqual(expect.arrayContaining(["192x192", "512x512"]));
    for (const { src } of icons)
      await expect(await page.request.get(new URL(src, url).href)).toBeOK();
  });

  test("an upgrade spares a run and mixes no releases", async ({ page, context, site, hiring }) => {
    const assetsOf = (tab) =>
      tab.evaluate(() =>
        performance
          .getEntriesByType("resource")
          .map(({ name }) => name)
          .filter((name) => name.includes("/assets/")),
      );
    await page.goto(site.url);
    await storedForOffline(page);
    await openFiles(page, hiring);

    // Holding back the workers' messages keeps the run going for as long as the upgrade takes.
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      const held = [];
      Worker.prototype.postMessage = function (message) {
        held.push([this, structuredClone(message)]);
      };
      globalThis.resume = () => {
        Worker.prototype.postMessage = postMessage;
        for (const [worker, message] of held) worker.postMessage(message);
      };
    });
    await button(page, "Run audit").click();
    site.upgrade();
    const newTab = await context.newPage();
    await newTab.goto(site.url);
    await page.evaluate(async () => {
      globalThis.registration = await navigator.serviceWorker.ready;
      await registration.update();
    });
    await expect.poll(() => page.evaluate(() => registration.waiting?.state)).toBe("installed");
    await page.evaluate(() => resume());

    expectRaceGap(await downloadReport(page), HIRING_GAP);
    await expectEverySample(page);
    await auditHiring(newTab, hiring);
    const isNext = (url) => url.includes("-next");
    expect(new Set((await assetsOf(page)).map(isNext))).toEqual(new Set([false]));
    expect(new Set((await assetsOf(newTab)).map(isNext))).toEqual(new Set([true]));

    // With the last tab closed, the new release takes over and the old one's files go.
    await newTab.close();
    await page.goto(new URL("/outside-the-app", site.url).href);
    await expect
      .poll(() => page.evaluate(() => caches.keys()))
      .toEqual([expect.stringContaining(" next")]);
    await site.close();
    await page.goto(site.url);
    await auditCompas(page);
    expect(new Set((await assetsOf(page)).map(isNext))).toEqual(new Set([true]));
  });

  test("a worker reports an exception that escapes", async ({ page, site }) => {
    await page.goto(site.url);
    const worker = await spawnWorker(page);
    expect(await worker.evaluate(() => wasmMemory instanceof WebAssembly.Memory)).toBe(true);
    await page.evaluate(() => {
      spawned.onmessage = ({ data }) => Object.assign(globalThis, { said: data });
    });
    await worker.evaluate(() => {
      setTimeout(() => wasmMemory.grow(2 ** 20));
    });
    await expect.poll(() => page.evaluate(() => globalThis.said)).toMatch(/^failed: RangeError/);
  });
});

test.describe("the single file", () => {
  test("it audits from file:// with the network off", async ({ page, context, hiring }) => {
    await context.setOffline(true);
    const requested = [];
    context.on("request", (request) => requested.push(request.url()));
    await page.goto(SINGLE_FILE);

    await expectEverySample(page);
    await auditHiring(page, hiring);

    expect(await page.evaluate(() => evenhandHost.singleFileUrl)).toBeNull();
    expect(requested.filter((url) => !/^(blob|data):/.test(url))).toEqual([SINGLE_FILE]);
  });

  test("it audits in a sandboxed frame", async ({ page, site }) => {
    await page.goto(`${site.url}samples/README.md`);
    await page.evaluate((url) => {
      document.body.innerHTML = `<iframe sandbox="allow-scripts" width="1100" height="700" src="${url}">`;
    }, `${site.url}evenhand.html`);
    const frame = page.frameLocator("iframe");
    await button(frame, /^COMPAS/).click();
    await expect(button(frame, "Download JSON")).toBeEnabled();
  });
});

test.describe("a browser that cannot run it is told why", () => {
  const handicaps = {
    "needs WebAssembly,": () => delete globalThis.WebAssembly,
    "needs WebAssembly SIMD": () => Object.assign(WebAssembly, { validate: () => false }),
    "needs Web Workers": () => delete globalThis.Worker,
  };
  for (const [message, handicap] of Object.entries(handicaps)) {
    test(message, async ({ page, site }) => {
      await page.addInitScript(handicap);
      for (const url of [site.url, SINGLE_FILE]) {
        await page.goto(url);
        await expect(page.getByRole("alert")).toContainText(message);
      }
    });
  }

  test("without JavaScript", async ({ browser, site }) => {
    const page = await browser.newPage({ javaScriptEnabled: false });
    await page.goto(site.url);
    await expect(page.locator("noscript p")).toBeVisible();
    await expect(page.getByText("Loading")).toBeHidden();
    await page.close();
  });

  test("when a download fails", async ({ page, site }) => {
    await page.route("**/worker-*.wasm", (route) => route.fulfill({ status: 503 }));
    await page.goto(site.url);
    await expect(page.getByRole("alert")).toContainText(/could not start.*503.*reload/);
  });

  test("when the site is opened as a file", async ({ page }) => {
    await page.goto(pathToFileURL("dist/index.html").href);
    await expect(page.getByRole("alert")).toContainText("Open evenhand.html");
  });
});

for (const form of ["site", "single file"]) {
  test(`Firefox audits a file in the ${form}`, async ({ site, hiring }, testInfo) => {
    const downloads = testInfo.outputPath("downloads");
    const firefox = await launchFirefox({
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
    });
    try {
      const page = await firefox.newPage();
      page.setDefaultTimeout(60_000);
      await page.goto(form === "site" ? site.url : SINGLE_FILE);
      const control = (name) =>
        page.waitForFunction(
          (name) =>
            [...document.querySelectorAll("button:enabled, input:enabled")].find((element) =>
              (element.ariaLabel ?? (element.labels[0] ?? element).textContent).includes(name),
            ),
          { polling: 100 },
          name,
        );

      await (await control("Data file")).uploadFile(hiring.data);
      await (await control("Recipe file")).uploadFile(hiring.recipe);
      await (await control("Run audit")).click();
      await (await control("Download JSON")).click();

      await expect(() => {
        const [name] = readdirSync(downloads);
        expectRaceGap(JSON.parse(readFileSync(`${downloads}/${name}`, "utf8")), HIRING_GAP);
      }).toPass({ timeout: 60_000 });
    } finally {
      await firefox.close();
    }
  });
}
