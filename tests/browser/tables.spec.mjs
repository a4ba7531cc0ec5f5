// Typed formats, and columns that are made in the page.

import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import {
  button,
  download,
  downloadReport,
  field,
  file,
  giveRole,
  openFiles,
  openPart,
  protect,
  test,
} from "./helpers.mjs";

const FORMATS = "tests/fixtures/formats";
const recipe = file("recipe.json", {
  format: 1,
  protected: [{ column: "sex" }],
  amount: { column: "pay" },
  positive_is: "good",
});

async function claimsOf(page, name) {
  await openFiles(page, { data: `${FORMATS}/${name}`, recipe });
  await button(page, "Run audit").click();
  return (await downloadReport(page)).claims;
}

test("every format gives the claims of its CSV", async ({ page }) => {
  await page.goto("./");
  const expected = await claimsOf(page, "plain.csv");
  expect(expected.length).toBeGreaterThan(0);
  for (const name of readdirSync(FORMATS)) {
    await page.reload();
    expect(await claimsOf(page, name), name).toEqual(expected);
  }
});

test("the single file reads Parquet, outlives a damaged one, and writes a workbook", async ({
  page,
}) => {
  await page.goto(pathToFileURL("dist/evenhand.html").href);
  const buffer = readFileSync(`${FORMATS}/polars-zstd.parquet`).fill(0xff, 30, 900);
  await field(page, "Data file").setInputFiles({
    name: "bad.parquet",
    mimeType: "text/plain",
    buffer,
  });
  await expect(page.getByRole("alert")).toContainText("looks like Parquet");
  expect((await claimsOf(page, "polars-zstd.parquet"))[0].verdict).toBe("disparity");
  expect(await download(page, /workbook/i)).toMatch(/^PK/);
});

test.describe(() => {
  test.use({ serviceWorkers: "block" });

  test("a CSV does not wait for the rarer readers, and Parquet does", async ({ page }) => {
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    await page.route("**/extras-*.wasm", (route) => held.then(() => route.continue()));
    await page.goto("./");
    const expected = await claimsOf(page, "plain.csv");
    const later = claimsOf(page, "polars-zstd.parquet");
    await page.waitForTimeout(500);
    release();
    expect(await later).toEqual(expected);
  });
});

test("the pay engagement reaches its hourly gaps through the controls", async ({ page }) => {
  await page.goto("./");
  await field(page, "Data file").setInputFiles("tests/cases/engagements/gehalt.csv");
  await field(page, "Pay").check();
  await openPart(page, "Make a column");
  await field(page, "What to work out").selectOption("Pay in one currency");
  await field(page.locator(".part"), "Pay").selectOption("Grundgehalt");
  await field(page, "Currency").selectOption("Währung");
  for (const [currency, rate] of [
    ["EUR", "1"],
    ["PLN", "4.3"],
  ]) {
    await field(page, `${currency} for one of the common unit`).fill(rate);
    await page.keyboard.press("Tab");
  }
  await expect(page.locator(".part")).toContainText("Missing in 0 rows");
  await button(page, "Add the column").click();
  await field(page, "Role of converted pay").waitFor();

  await field(page, "What to work out").selectOption("Pay for each hour");
  await field(page.locator(".part"), "Pay").selectOption("converted pay");
  await field(page, "Hours a week").selectOption("Wochenstunden");
  await expect(page.locator(".part table")).toContainText("51.2063");
  await button(page, "Add the column").click();

  await protect(page, "Geschlecht").check();
  await giveRole(page, "hourly pay", { label: "Pay" });
  await button(page, "Run audit").click();
  const { claims } = await downloadReport(page);
  const mean = claims.find((it) => it.quantity === "mean" && it.group === "weiblich");
  expect(1 - mean.value / mean.against_value).toBeCloseTo(0.1962, 4);
});

test("a formula's mistake is pointed at while it is typed", async ({ page }) => {
  await page.goto("./");
  await field(page, "Data file").setInputFiles("tests/cases/tables/part-time.csv");
  await openPart(page, "Make a column");
  await field(page, "Formula").fill("[salary] / [sex]");
  await expect(page.locator(".part .invalid")).toContainText("at character 12");
  await field(page, "Formula").fill("[salary] / [fte]");
  await expect(page.locator(".part table")).toContainText("40404");
});
