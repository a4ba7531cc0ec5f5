import { readFileSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  button,
  download,
  downloadReport,
  evenhand,
  expectCharts,
  expectRaceGap,
  field,
  file,
  finished,
  openFiles,
  openPart,
  protect,
  RECIPE,
  showView,
  test,
} from "./helpers.mjs";

test("a file is set up by hand, trained on, cancelled and run again", async ({ page }) => {
  await page.goto("./");
  await field(page, "Data file").setInputFiles("samples/statlog.csv");
  await protect(page, "sex").check();
  await expect(page.locator(".early .bars")).toHaveText("male690female310");
  await protect(page, "age").check();
  await openPart(page, "What is audited");
  await page.getByLabel("Train models on the file").check();
  await field(page, "Outcome column").selectOption("credit");
  await field(page, "bad (300 rows)").selectOption("Positive");
  await page.getByLabel("Bad, like being flagged").check();
  await openPart(page, "Models to train");
  await field(page, "Runs").fill("40");

  await button(page, "Run audit").click();
  await expect(page.getByText("Headline model:")).toBeVisible();
  await expect(page.getByText("Provisional: the audit is not finished")).toBeVisible();
  await expect(button(page, "Download JSON")).toBeDisabled();
  await button(page, "Cancel").click();
  await expect(page.getByText("Cancelled. The results so far are kept")).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(1);

  await button(page, "Set up").click();
  await field(page, "Runs").fill("2");
  page.once("dialog", (question) => question.accept());
  await button(page, "Run audit").click();
  const report = await download(page, "Download JSON");
  for (const view of ["Balance", "Gaps", "Impact", "Models", "Proxies"]) {
    await showView(page, view);
    await expectCharts(page);
  }
  const flags = "--protected sex,age --outcome credit --positive bad --positive-is bad --runs 2";
  const native = evenhand("audit", "samples/statlog.csv", ...flags.split(" "), "--format", "json");
  expect(JSON.parse(report).models).toHaveLength(16);
  expect(JSON.parse(report)).toEqual(JSON.parse(native));
});

test("COMPAS is set up by hand, with a filter and a score", async ({ page }) => {
  await page.goto("./");
  await field(page, "Data file").setInputFiles("samples/compas.csv");
  await protect(page, "race").check();
  await openPart(page, "What is audited");
  await page.getByLabel("Decisions or scores that are in the file").check();
  await field(page, "Score column").selectOption("decile_score");
  await field(page, "Threshold").fill("4");
  await field(page, "Outcome column").selectOption("two_year_recid");
  await page.getByLabel("Bad, like being flagged").check();
  await openPart(page, "Filter rows");
  await field(page, "Add a filter on").selectOption("days_b_screening_arrest");
  await field(page, "At least").fill("-30");
  await field(page, "At most").fill("30");
  await field(page, "At most").blur();
  await expect(page.getByText("The audit will use 6,172 rows")).toBeVisible();
  await button(page, "Run audit").click();
  expectRaceGap(await downloadReport(page), 0.248);
});

test("a recipe's value is ticked though its accent is typed apart", async ({ page }) => {
  const towns = ["Orl\u00e9ans", "Lyon"];
  const rows = towns.flatMap((town) => ["A,yes", "A,no", "B,no"].map((row) => `${row},${town}`));
  await page.goto("./");
  await openFiles(page, {
    data: file("towns.csv", ["race,hired,town", ...rows].join("\n")),
    recipe: file("towns.json", {
      ...RECIPE,
      filters: [{ column: "town", keep: ["Orle\u0301ans"] }],
    }),
  });
  await openPart(page, "Filter rows");
  const tick = (town) => field(page, `${town} (3)`);
  await expect(tick(towns[0])).toBeChecked();
  await expect(tick(towns[1])).not.toBeChecked();
});

test("a finding leads to its chart, and the report is saved and reopened", async ({
  page,
}, testInfo) => {
  await page.goto("./#sample=compas");
  // A chart is drawn anew while results come in.
  await finished(page);
  const finding = page.getByRole("article").filter({ hasText: /42%.*22%|22%.*42%/ });
  await button(finding, "See the chart").click();
  await expect(page.locator("figure:focus")).toBeInViewport();
  expect(await download(page, /^Save as SVG/)).toContain("Gaps by race");
  expect((await download(page, /^Save as PNG/)).slice(1, 4)).toBe("PNG");
  expect(await download(page, /^Save as CSV/)).toContain("Share who were flagged,0.248");

  const path = testInfo.outputPath("report.json");
  writeFileSync(path, await download(page, "Download JSON"));
  const flags = ["--recipe", "samples/recipes/compas.json", "--format", "html"];
  expect(await download(page, "Save the report as HTML")).toBe(
    evenhand("audit", "samples/compas.csv", ...flags),
  );
  await page.getByText("Tables as CSV").click();
  expect((await download(page, "Save each row's decision")).trim().split("\n")).toHaveLength(6173);

  await page.goto("./");
  await field(page, "Saved report").setInputFiles(path);
  await expect(finding).toBeVisible();
  expect(await download(page, "Download JSON")).toBe(readFileSync(path, "utf8"));
});

test("a third value must be placed, and the settings stay meanwhile", async ({ page }) => {
  const lines = ["F,Hired", "F,Rejected", "F,Rejected", "M,Hired", "M,Rejected", "M,Withdrew"];
  await page.goto("./");
  await field(page, "Data file").setInputFiles(
    file("hiring.csv", `Gender,Result\n${`${lines.join("\n")}\n`.repeat(20)}`),
  );
  await field(page, "Hiring").check();
  await button(page, "Run audit").click();
  await expect(page.getByRole("alert")).toContainText("Withdrew");
  await field(page, "Withdrew (20 rows)").selectOption("Left out");
  await button(page, "Run audit").click();
  const { data, gaps } = await downloadReport(page);
  expect([data.rows, data.rows_used]).toEqual([120, 100]);
  expect(gaps[0].value).toBeCloseTo(1 / 2 - 1 / 3, 10);
});

test("every sample gives a result in one click, and Adult opens with the quick look", async ({
  page,
}) => {
  for (const title of [
    "Statlog",
    "Credit default",
    "Portuguese students",
    "Titanic",
    "Communities",
    "Adult",
  ]) {
    await page.goto("./");
    await button(page, new RegExp(`^${title}`)).click();
    await finished(page);
    await expect(page.getByRole("heading", { name: title, exact: true })).toBeVisible();
  }
  await expect(page.getByText("This is a quick look")).toBeVisible();
  await expect(page.getByText("RBF kernel is approximated in cross-validation")).toBeVisible();
  expect((await downloadReport(page)).models).toHaveLength(8);
});

test("a dropped file whose header matches is offered its recipe", async ({ page }) => {
  await page.goto("./");
  await button(page, "Choose a file").waitFor();
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "scores.csv"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    readFileSync("samples/compas.csv", "utf8"),
  );
  await button(page, "Use that recipe").click();
  await button(page, "Run audit").click();
  expectRaceGap(await downloadReport(page), 0.248);
});
