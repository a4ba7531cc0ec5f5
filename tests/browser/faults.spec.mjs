import { expect } from "@playwright/test";
import {
  auditHiring,
  button,
  download,
  downloadReport,
  evenhand,
  expectCharts,
  expectRaceGap,
  field,
  file,
  finished,
  HIRING,
  HIRING_GAP,
  openFiles,
  openPart,
  RECIPE,
  showView,
  test,
} from "./helpers.mjs";

const STATLOG = { data: "samples/statlog.csv", recipe: "samples/recipes/statlog.json" };

/** Ends a worker as running out of memory does: with a trap that no panic hook sees. */
const crash = (worker) =>
  worker.evaluate(() => {
    setTimeout(() => {
      throw new WebAssembly.RuntimeError("unreachable");
    });
  });

async function startStatlog(page) {
  await page.goto("./#workers=1");
  await openFiles(page, STATLOG);
  await button(page, "Run audit").click();
  await expect(page.getByText("Headline model:")).toBeVisible();
  await expect(page.getByText("Provisional: the audit is not finished")).toBeVisible();
}

for (const [role, place] of [
  ["compute", -1],
  ["data", 0],
]) {
  test(`a killed ${role} worker is replaced, and nothing is lost`, async ({ page }) => {
    await startStatlog(page);
    await expect.poll(() => page.workers().length).toBe(2);
    await crash(page.workers().at(place));
    await expect(page.getByRole("alert").first()).toContainText("may have run out of memory");
    await showView(page, "Models");
    await expectCharts(page);
    await button(page, "Retry").click();
    const native = evenhand("audit", STATLOG.data, "--recipe", STATLOG.recipe, "--format", "json");
    expect(await downloadReport(page)).toEqual(JSON.parse(native));
  });
}

test("a change of file in mid-run leaves nothing of the old audit", async ({ page, hiring }) => {
  await startStatlog(page);
  await field(page, "Data file").setInputFiles(hiring.data);
  await expect(page.getByText("they were put aside")).toBeVisible();
  await expect(button(page, "Results")).toBeDisabled();
  await expect(button(page, "Download JSON")).toBeDisabled();
  const report = await auditHiring(page, hiring);
  expect(report.models.map(({ model }) => model)).toEqual(["given"]);
  await expect(page.locator(".results")).not.toContainText(/statlog/i);
});

test("results are marked once their settings change", async ({ page, hiring }) => {
  await page.goto("./");
  await auditHiring(page, hiring);
  await button(page, "Set up").click();
  await openPart(page, "What is audited");
  await page.getByLabel("Bad, like being flagged").check();
  await button(page, "Results").click();
  await expect(page.getByText("The settings have changed")).toBeVisible();
  await expect(button(page, "Download JSON")).toBeDisabled();
  await button(page, "go back to their settings").click();
  await finished(page);
});

test("leaving asks first, until the results are downloaded", async ({ page, hiring }) => {
  const wouldAsk = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await page.goto("./");
  await openFiles(page, hiring);
  expect(await wouldAsk()).toBe(false);
  await button(page, "Run audit").click();
  await finished(page);
  expect(await wouldAsk()).toBe(true);
  await downloadReport(page);
  expect(await wouldAsk()).toBe(false);
});

test("bad files are refused by name, and the results stay", async ({ page, hiring }) => {
  await page.goto("./");
  await auditHiring(page, hiring);
  for (const [input, content, message] of [
    ["Recipe file", "{", "recipe is damaged"],
    ["Recipe file", { ...RECIPE, training: { runs: 0 } }, "runs is out of range"],
    ["Saved report", { format: 2 }, "in format 2"],
  ]) {
    await field(page, input).setInputFiles(file("bad.json", content));
    await expect(page.getByRole("alert")).toContainText(message);
    expectRaceGap(await downloadReport(page), HIRING_GAP);
  }
  await field(page, "Data file").setInputFiles(file("empty.csv", ""));
  await expect(page.getByRole("alert")).toContainText("empty");
  expectRaceGap(await downloadReport(page), HIRING_GAP);
  await field(page, "Data file").setInputFiles(hiring.data);
  await button(page, "Run audit").click();
  expectRaceGap(await downloadReport(page), HIRING_GAP);
});

test("a choice settles an ambiguous number and goes into the recipe", async ({ page }) => {
  const recipe = { format: 1, protected: [{ column: "pay", bands: [{ below: 2000 }] }] };
  await page.goto("./");
  await openFiles(page, {
    data: file("pay.tsv", "sex\tpay\nF\t1.200\nM\t2.400\n"),
    recipe: file("r.json", recipe),
  });
  await button(page, "The comma marks decimals").click();
  await button(page, "Run audit").click();
  const report = await downloadReport(page);
  expect(report.recipe.read.columns.pay.decimal).toBe("comma");
  expect(report.classes.map(({ count }) => count)).toEqual([1, 1]);
});

test("a workbook is read, with a choice of sheet", async ({ page }) => {
  await page.goto("./");
  await field(page, "Data file").setInputFiles("tests/fixtures/applicants.xlsx");
  await openPart(page, "How it was read");
  const preview = page.getByRole("table", { name: "The first rows" });
  const first = await preview.textContent();
  await field(page, "Sheet").selectOption(
    await field(page, "Sheet").locator("option").last().textContent(),
  );
  await expect(preview).not.toHaveText(first);
});

test("cells pasted from a spreadsheet are audited", async ({ page, context, hiring }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("./");
  await field(page, "Recipe file").setInputFiles(hiring.recipe);
  await page.getByText("Settings are loaded").click();
  const cells = HIRING.replaceAll(",", "\t").replaceAll("\n", "\r\n");
  await page.evaluate((text) => navigator.clipboard.writeText(text), cells);
  await page.keyboard.press("ControlOrMeta+v");
  await button(page, "Run audit").click();
  expectRaceGap(await downloadReport(page), HIRING_GAP);
});

test("markup in a cell, a column name and a file name stays text", async ({ page }) => {
  const [cell, column, name] = ["<img src=x onerror=alert(1)>", "<i>race", "<u>x.csv"];
  const data = file(name, HIRING.replace("race", column).replaceAll("Other", cell));
  await page.goto("./");
  await openFiles(page, { data, recipe: file("r.json", { ...RECIPE, protected: [{ column }] }) });
  await expect(page.getByText(name)).toBeVisible();
  await openPart(page, "How it was read");
  await expect(page.getByRole("cell", { name: cell }).first()).toBeVisible();
  await expect(page.locator("img, i, u")).toHaveCount(0);
  await button(page, "Run audit").click();
  for (const view of ["Findings", "Gaps", "Impact", "Balance"]) {
    await showView(page, view);
    await expect(page.locator(".blocks")).toContainText(cell);
    await expect(page.locator("img, i, u")).toHaveCount(0);
  }
  for (const saved of [
    await download(page, /^Save as SVG/),
    await download(page, "Save the report as HTML"),
  ]) {
    expect(saved).toContain("&lt;img");
    expect(saved).not.toMatch(/<(img|i>)/);
  }
});
