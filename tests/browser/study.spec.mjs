import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  button,
  download,
  evenhand,
  expectCharts,
  field,
  file,
  finished,
  HIRING,
  showView,
  test,
} from "./helpers.mjs";

const audits = (page) => page.getByRole("button", { name: /^Remove / });

test("the samples are studied in one click, through a cancellation", async ({ page }) => {
  await page.goto("./#view=study");
  await button(page, "Take a quick look").click();
  await audits(page).nth(1).waitFor();
  await button(page, "Cancel").click();
  await expect(page.getByText("The finished audits are kept")).toBeVisible();
  expect(await audits(page).count()).toBeLessThan(7);
  await button(page, "Continue").click();
  await expect(audits(page)).toHaveCount(7, { timeout: 200_000 });
  await expect(
    page.getByText(
      /Absent from the thesis's datasets: Juvenile justice, Maths students and Bank\. Drop/,
    ),
  ).toBeVisible();
  await expect(page.getByText("its rank correlation is")).toContainText("of 7 datasets");
  for (const view of ["Correlations", "Risk", "Gaps", "Balance", "Models", "Summary"]) {
    await showView(page, view);
    await expectCharts(page);
  }
  await field(page, "Scope").selectOption("base");
  await expect(page.getByText("its rank correlation is")).toContainText("of 5 datasets");
  expect(await download(page, "Save the study as HTML")).toContain("<h2>Correlations</h2>");
});

test("saved reports and data files make the command line's study", async ({ page }, testInfo) => {
  const reports = ["compas", "statlog"].map((name) => {
    const path = testInfo.outputPath(`${name}.json`);
    const recipe = `samples/recipes/${name}.json`;
    writeFileSync(
      path,
      evenhand("audit", `samples/${name}.csv`, "--recipe", recipe, "--format", "json"),
    );
    return path;
  });
  await page.goto("./#view=study");
  const add = field(page, "Add reports or datasets");
  await add.setInputFiles(file("hiring.csv", HIRING));
  await expect(page.getByRole("alert")).toContainText("none of the thesis's datasets");
  await add.setInputFiles([reports[0], "samples/statlog.csv"]);
  await expect(audits(page)).toHaveCount(2);
  const study = JSON.parse(await download(page, "Save the study as JSON"));
  expect(study).toEqual(JSON.parse(evenhand("study", ...reports, "--format", "json")));
});

test("the imbalance experiment runs from the Balance view", async ({ page }) => {
  await page.goto("./#sample=compas&view=balance");
  await finished(page);
  await field(page, "Group").selectOption("Asian");
  await button(page, "Run the experiment").click();
  await expect(page.getByRole("alert")).toContainText("The experiment needs 200");
  await field(page, "Group").selectOption("Caucasian");
  await button(page, "Run the experiment").click();
  await expect(page.getByText("As its share falls from half")).toBeVisible();
  await expectCharts(page);
  const flags =
    "--recipe samples/recipes/compas.json --attribute race --group Caucasian --models lr";
  const native = evenhand(
    "experiment",
    "samples/compas.csv",
    ...flags.split(" "),
    "--format",
    "json",
  );
  expect(JSON.parse(await download(page, "Save the experiment as JSON"))).toEqual(
    JSON.parse(native),
  );
});
