// From a dropped file to a printed report, by way of a job.

import { readdirSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  button,
  download,
  downloadReport,
  field,
  file,
  finished,
  giveRole,
  openPart,
  printedPages,
  protect,
  test,
} from "./helpers.mjs";

const LAPTOP = { width: 1280, height: 800 };

async function drop(page, data) {
  await page.setViewportSize(LAPTOP);
  await page.goto("./");
  await page.evaluate(() => {
    globalThis.clicks = 0;
    // A label passes its click on to its control.
    addEventListener("pointerdown", () => globalThis.clicks++, true);
  });
  await field(page, "Data file").setInputFiles(data);
}

for (const [job, data, answers, sentence, summary] of [
  [
    "Hiring",
    "samples/hiring.csv",
    ["Leave out “Withdrew”"],
    /^Compare how often people were hired \(1,\d+ of 3,9\d+\), by sex and race, within each job\. That is good/,
    "Black people were hired less often",
  ],
  [
    "Pay",
    "samples/pay.csv",
    [],
    /^Compare hourly_pay, by sex and ethnicity, within each department, allowing for .*grade.* More is good/,
    "lower for women",
  ],
  [
    "Layoffs",
    "samples/layoffs.csv",
    [],
    /^Compare how often people were let go .* within each department\. That is bad/,
    "aged 40 and over were let go more often",
  ],
]) {
  test(`${job}: one screen, and at most five clicks to the result`, async ({ page }) => {
    await drop(page, data);
    await expect(button(page, "Run audit")).toBeDisabled();
    await field(page, job).check();
    for (const answer of answers) await button(page, answer).click();
    await expect(page.locator(".sentence")).toHaveText(sentence);
    for (const part of [".job-chips", ".columns", ".sentence", ".plan .primary"]) {
      await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
    }
    await expect(page.locator(".early").first()).toContainText("could be missed");
    await expect(page.locator("main")).not.toContainText(/--[a-z]/);
    await button(page, "Run audit").click();
    await finished(page);
    await expect(page.locator(".results")).toContainText(summary);
    expect(await page.evaluate("clicks")).toBeLessThanOrEqual(5);
    expect(await download(page, "Save the report as HTML")).toContain(`Fairness audit: ${job}`);
    expect(await page.evaluate("clicks")).toBeLessThanOrEqual(7);
  });
}

test("a part of the sentence opens its control, and classes are renamed there", async ({
  page,
}) => {
  await drop(page, "samples/layoffs.csv");
  await field(page, "Layoffs").check();
  await button(page.locator(".sentence"), "department").click();
  await expect(field(page, "Compare like with like, within")).toBeFocused();
  await protect(page, "age").uncheck();
  await button(page.locator(".sentence"), "sex").click();
  await page.getByText("Rename classes").click();
  for (const name of ["Ladies", "Female staff"]) {
    await field(page, "Name for “Women”").fill(name);
    await field(page, "Name for “Women”").blur();
    await expect(page.locator(".early .bars")).toHaveText([new RegExp(name)]);
  }
  await openPart(page, "Filter rows");
  await field(page, "Add a filter on").selectOption("age");
  await field(page, "At least").fill("30");
  await button(page, "Done").click();
  await expect(page.locator(".sentence")).toContainText("Use only rows where");
  await button(page, "Run audit").click();
  expect((await downloadReport(page)).recipe.protected[0].merge).toEqual({
    "Female staff": ["Women"],
  });
});

test("a declined offer counts as the employer's yes", async ({ page }) => {
  const fates = { Women: [36, 24, 140], Men: [56, 4, 140] };
  const lines = Object.entries(fates).flatMap(([sex, counts]) =>
    ["Hired", "Offer Declined", "Rejected"].flatMap((fate, place) =>
      Array(counts[place]).fill(`${sex},${fate}`),
    ),
  );
  await drop(page, file("offers.csv", ["sex,status", ...lines].join("\n")));
  await field(page, "Hiring").check();
  await expect(page.locator(".sentence")).toContainText("(120 of 400)");
  await button(page, "Run audit").click();
  expect((await downloadReport(page)).findings).toEqual([]);
});

test("among 2,000 columns, one is found by its name", async ({ page }) => {
  const names = Array.from({ length: 1998 }, (_, place) => `x${place}`);
  const line = (row) =>
    [...names.map((_, place) => (row + place) % 3), "FM"[row % 2], row % 3 ? "yes" : "no"].join();
  await drop(
    page,
    file(
      "wide.csv",
      [[...names, "who", "won"].join(), ...Array.from({ length: 60 }, (_, row) => line(row))].join(
        "\n",
      ),
    ),
  );
  await field(page, "Find a column").fill("w");
  await protect(page, "who").check();
  await giveRole(page, "won", "Decision");
  await expect(page.locator(".sentence")).toContainText("(40 of 60), by who");
  await expect(page.locator(".column")).toHaveCount(2);
});

test("a phone's first screen has the size of the main gap", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  for (const sample of ["hiring", "pay", "compas"]) {
    // A new address alone would leave the last sample's results on view for a moment.
    await page.goto("about:blank");
    await page.goto(`./#sample=${sample}`);
    await finished(page);
    await expect(page.locator(".lead").first()).toContainText(/\d%/);
    await expect(page.locator(".lead").first()).toBeInViewport({ ratio: 0.9 });
  }
});

test("every sample's report prints in twelve pages", async ({ page }) => {
  test.slow();
  for (const name of readdirSync("samples").filter((it) => it.endsWith(".csv"))) {
    await page.goto(`./#sample=${name.replace(".csv", "")}`);
    await page.reload();
    await finished(page);
    const pages = await printedPages(page, await download(page, "Save the report as HTML"));
    expect.soft(pages, name).toBeLessThanOrEqual(12);
  }
});

test("a download is named for its own model", async ({ page }) => {
  await page.goto("./#sample=titanic&view=models&model=svm-baseline");
  await finished(page);
  const name = async (title) => {
    const [saved] = await Promise.all([page.waitForEvent("download"), button(page, title).click()]);
    return saved.suggestedFilename();
  };
  expect(await name(/^Save as SVG: ROC/)).toMatch(/^roc-by-sex.*(svm|support)/);
  expect(await name(/^Save as SVG: Macro F1/)).toBe("macro-f1-on-test-rows.svg");
});
