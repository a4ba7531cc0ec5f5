import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { serve } from "../../scripts/browser.mjs";

/** A cell value that must never leave the page. */
export const MARKER = "Zq7Marker41x";

/** 30 of 40 are hired in one group and 10 of 40 in the other. */
export const HIRING_GAP = 0.5;
export const COMPAS_RACE_GAP = 0.248;

export const RECIPE = {
  format: 1,
  protected: [{ column: "race" }],
  decision: { column: "hired", positive: ["yes"] },
  positive_is: "good",
};

const rows = (group, hired) =>
  Array.from({ length: 40 }, (_, row) => `${group},${row < hired ? "yes" : "no"}`);

export const HIRING = ["race,hired", ...rows("Other", 30), ...rows(MARKER, 10), ""].join("\n");

/** Replaces `folder` with a copy of dist/, with `edit` applied to its names and its code. */
function publish(folder, edit = (text) => text) {
  rmSync(folder, { recursive: true, force: true });
  for (const path of readdirSync("dist", { recursive: true })) {
    if (statSync(join("dist", path)).isDirectory()) continue;
    const content = readFileSync(join("dist", path));
    const target = join(folder, edit(path));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, /(\.js|index\.html)$/.test(path) ? edit(content.toString()) : content);
  }
}

/** Gives every asset and the release a new hash, as a build that changed everything would. */
const rehash = (text) => text.replace(/(?<=-|"version":")[0-9a-f]{16}(?=[."])/g, "next$&");

export const test = base.extend({
  /** A panic in the page fails the test, even if the page carries on. */
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    await use(page);
    expect(errors).toEqual([]);
  },

  /** A static host of this test's own, which it may upgrade or shut down. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern.
  site: async ({}, use, testInfo) => {
    const folder = testInfo.outputPath("site");
    publish(folder);
    const site = await serve(folder, { subPath: "/courses/ethics-101/" });
    await use({ ...site, upgrade: () => publish(folder, rehash) });
    await site.close();
    rmSync(folder, { recursive: true });
  },

  /** Paths of a small hiring table that holds the marker, and of its recipe. */
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  hiring: async ({}, use, testInfo) => {
    const data = testInfo.outputPath("hiring.csv");
    const recipe = testInfo.outputPath("hiring.json");
    writeFileSync(data, HIRING);
    writeFileSync(recipe, JSON.stringify(RECIPE));
    await use({ data, recipe });
  },
});

export const button = (page, name) => page.getByRole("button", { name }).first();

export async function openFiles(page, { data, recipe }) {
  await page.getByLabel("Data file", { exact: true }).setInputFiles(data);
  await page.getByLabel("Recipe file", { exact: true }).setInputFiles(recipe);
  await expect(button(page, "Run audit")).toBeEnabled();
}

export const field = (page, name) => page.getByLabel(name, { exact: true });

export const protect = (page, name) =>
  page
    .getByRole("group", { name: "Protected attributes" })
    .getByRole("checkbox", { name, exact: true });

/** Opens one of the set-up screen's groups of settings. */
export const openPart = (page, name) =>
  page.getByRole("navigation", { name: "More settings" }).getByRole("button", { name }).click();

export const openShare = (page) => page.locator("summary", { hasText: /^Share$/ }).click();

export const giveRole = (page, column, role) => field(page, `Role of ${column}`).selectOption(role);

/** A file to upload, from text or from an object to write as JSON. */
export function file(name, content) {
  const text = typeof content === "string" ? content : JSON.stringify(content);
  return { name, mimeType: "text/plain", buffer: Buffer.from(text) };
}

/** What the command line prints. `./dev test` builds it first. */
export const evenhand = (...words) =>
  execFileSync("target/debug/evenhand", words, { encoding: "utf8", maxBuffer: 1e9, stdio: "pipe" });

export async function download(page, name) {
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await saved.path(), "utf8");
}

export const downloadReport = async (page) => JSON.parse(await download(page, "Download JSON"));

export const finished = (page) => expect(button(page, "Download JSON")).toBeEnabled();

export async function showView(page, name) {
  const tab = page.locator(".tabs").getByRole("button", { name, exact: true });
  await tab.click();
  await expect(tab).toHaveAttribute("aria-current", "page");
}

/** Every canvas on view has more than its background and its grid on it. */
export async function expectCharts(page) {
  const fewestColours = () =>
    page.locator("canvas:visible").evaluateAll((all) => {
      const colours = (canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(data.buffer)).size;
      };
      return all.length && Math.min(...all.map(colours));
    });
  await expect.poll(fewestColours).toBeGreaterThan(10);
}

export function expectRaceGap(report, expected) {
  const gap = report.gaps.find(
    ({ attribute, model, measure }) =>
      attribute === "race" && model === "given" && measure === "independence",
  );
  expect(gap.value).toBeCloseTo(expected, 3);
}

export async function auditHiring(page, files) {
  await openFiles(page, files);
  await button(page, "Run audit").click();
  const report = await downloadReport(page);
  expectRaceGap(report, HIRING_GAP);
  return report;
}

export async function auditCompas(page) {
  await button(page, /^COMPAS/).click();
  expectRaceGap(await downloadReport(page), COMPAS_RACE_GAP);
}

export const storedForOffline = (page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

/** Starts one of the app's own workers, and gives Playwright's handle once it is ready. */
export async function spawnWorker(page) {
  await page.waitForFunction(() => globalThis.evenhandHost);
  const [worker] = await Promise.all([
    page.waitForEvent("worker"),
    page.evaluate(
      () =>
        new Promise((ready) => {
          globalThis.spawned = evenhandHost.spawnWorker();
          spawned.onmessage = () => ready();
        }),
    ),
  ]);
  return worker;
}

/** Every name and value that the page's origin has stored, and the history entry, as text. */
export async function everythingStored(page) {
  const cookiesAndDatabases = await page.context().storageState({ indexedDB: true });
  const rest = await page.evaluate(async () => {
    const found = [location.href, window.name, JSON.stringify([history.state, sessionStorage])];
    for (const name of await caches.keys()) {
      const cache = await caches.open(name);
      found.push(name);
      for (const request of await cache.keys()) {
        const response = await cache.match(request);
        found.push(request.url, request.url.endsWith(".wasm") ? "" : await response.text());
      }
    }
    for await (const name of (await navigator.storage.getDirectory()).keys()) found.push(name);
    return found.join("\n");
  });
  return JSON.stringify(cookiesAndDatabases) + rest;
}

export async function printedPages(page, html) {
  const paper = await page.context().newPage();
  await paper.setContent(html);
  const pdf = await paper.pdf({ format: "A4" });
  await paper.close();
  return pdf.toString("latin1").match(/\/Type \/Page\b/g).length;
}
