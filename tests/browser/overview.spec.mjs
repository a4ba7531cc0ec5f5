// The first screen of results, the saved reports, and getting around.

import { expect } from "@playwright/test";
import {
  button,
  download,
  expectCharts,
  field,
  finished,
  openShare,
  printedPages,
  showView,
  test,
} from "./helpers.mjs";

const currentView = (page) => page.locator(".tabs [aria-current]");

test("the overview fits a laptop's screen, and each cell opens its evidence", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto("./#sample=compas");
  await finished(page);
  const leads = page.locator(".lead");
  await expect(leads.first()).toContainText("African-American people");
  const grid = page.getByRole("table", { name: "Where each group stands" });
  for (const part of [leads.last(), grid, page.getByRole("article").first()]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  await expect(page.getByText("With only 11 in “Native American”")).toBeVisible();
  const errors = grid
    .getByRole("row", { name: /^African-American/ })
    .getByRole("button")
    .nth(1);
  await expect(errors).toHaveText("▼ worse");
  await errors.click();
  await expect(page.locator("figure:focus")).toContainText("were not re-arrested");
});

test("Back and Forward move between screens and views, and a reload keeps the place", async ({
  page,
  hiring,
}) => {
  await page.goto("./");
  await button(page, /^Hiring/).click();
  await finished(page);
  await showView(page, "Impact");
  await page.goBack();
  await expect(currentView(page)).toHaveText("Findings");
  await page.goBack();
  await expect(button(page, "Choose a file")).toBeVisible();
  await page.goForward();
  await expect(currentView(page)).toHaveText("Findings");
  await page.goForward();
  await expect(currentView(page)).toHaveText("Impact");
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(currentView(page)).toHaveText("Impact");

  await field(page, "Data file").setInputFiles(hiring.data);
  await expect(page).toHaveURL(/#view=setup$/);
  await page.goBack();
  await expect(page.getByRole("heading", { name: "Hiring (simulated)" })).toBeVisible();

  await button(page, "Evenhand").click();
  await button(page, /^Lesson 1/).click();
  await expect(page).toHaveURL(/#lesson=balance$/);
  await page.reload();
  await expectCharts(page);
});

test("the report takes its cover and comments, and the public summary asks for what it lacks", async ({
  page,
}) => {
  await page.goto("./#sample=hiring");
  await finished(page);
  const card = page.getByRole("article").first();
  await card.getByText("The counts").click();
  await field(card, "Your comment, for the report").fill("Raised with the vendor");
  await page.getByText("Cover and plain names").click();
  await page.getByText("Local Law 144 public summary").click();
  await field(page, "Auditor").fill("The audit team");
  await button(page, "Save the public summary").click();
  await expect(page.getByRole("alert")).toContainText(
    "the date of the audit and the distribution date",
  );
  await field(page, "Date of the audit").fill("2026-01-15");
  await field(page, "Distribution date of the tool").fill("2024-06-01");
  const summary = await download(page, "Save the public summary");
  const jobs = summary.match(/>job: /g).length;
  expect(await printedPages(page, summary)).toBeLessThanOrEqual(jobs);

  const html = await download(page, "Save the report as HTML");
  for (const part of ["The audit team", "hiring.csv", "Raised with the vendor", "Local Law 144"]) {
    expect(html).toContain(part);
  }
  expect(await printedPages(page, html)).toBeLessThanOrEqual(12);
  expect(JSON.parse(await download(page, "Save the recipe")).report.auditor).toBe("The audit team");
  expect(await download(page, "Save the tables as a workbook")).toMatch(/^PK/);
});

test("Share follows the break-even as it moves", async ({ page, context }) => {
  await page.goto("./#sample=fico&view=mitigate");
  await finished(page);
  await openShare(page);
  const before = await page.locator(".explorer .headline").textContent();
  await page.getByRole("slider", { name: "Break-even" }).fill("50");
  await expect(page.locator(".explorer .headline")).not.toHaveText(before);
  await expect(field(page, "Link")).not.toHaveValue(/break_even/);
  await expect(field(page, "Embed code")).toHaveValue(/frame\.style\.height/);
  const other = await context.newPage();
  await other.goto(await field(page, "Link").inputValue());
  await expect(other.locator(".explorer .headline")).toHaveText(
    await page.locator(".explorer .headline").textContent(),
  );
});

test("a compact view has a way back from a chart, and no file to choose", async ({ page }) => {
  await page.goto("./#compact=1");
  await button(page, /^Hiring/).waitFor();
  await expect(button(page, "Choose a file")).toBeHidden();
  await button(page, /^Hiring/).click();
  await button(page, "See the chart").click();
  await expectCharts(page);
  await button(page, "Back to Findings").click();
  await expect(page.locator(".lead").first()).toBeVisible();
});
