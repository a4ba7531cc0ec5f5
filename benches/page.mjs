// Times one task in the built page. Takes the task as JSON, and prints its figures as JSON.
import { readFileSync } from "node:fs";
import { launchChromium, serve } from "../scripts/browser.mjs";

/**
 * @typedef {object} Task
 * @property {"audit" | "cancel" | "drag" | "budget" | "list" | "study" | "card"} kind
 * @property {string} data
 * @property {string} recipe
 * @property {number} workers
 * @property {boolean} with_loading
 * @property {number} after Seconds until Cancel.
 */

/** @type {Task} */
const task = JSON.parse(process.argv[2]);

/** Runs in the page: records long tasks, and has each worker add its memory to its replies. */
function watch() {
  const seen = { longest_task_ms: 0, worker_mb: 0 };
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) {
      seen.longest_task_ms = Math.max(seen.longest_task_ms, duration);
    }
  }).observe({ type: "longtask" });
  const hook = `;{const post = postMessage; self.postMessage = (message) =>
    post(Array.isArray(message) ? [...message, wasmMemory.buffer.byteLength] : message)}`;
  const { Blob: PlainBlob, Worker: PlainWorker } = globalThis;
  globalThis.Blob = new Proxy(PlainBlob, {
    construct: (_, [parts, options]) =>
      new PlainBlob(options?.type === "text/javascript" ? [...parts, hook] : parts, options),
  });
  globalThis.Worker = class extends PlainWorker {
    /** @param {string | URL} url */
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        if (Array.isArray(data)) seen.worker_mb = Math.max(seen.worker_mb, data.at(-1) / 1e6);
      });
    }
  };
  Object.assign(globalThis, { seen });
}

/**
 * Runs in the page: presses one button, and gives the seconds until another is there to press.
 * @param {string[]} labels
 * @returns {Promise<number>}
 */
function pressAndWait([press, until]) {
  /** @param {string} label */
  const find = (label) =>
    [...document.querySelectorAll("button")].find((it) => it.textContent === label && !it.disabled);
  const start = performance.now();
  find(press)?.click();
  return new Promise((done) => {
    const check = () => find(until) && done((performance.now() - start) / 1000);
    const changes = { subtree: true, childList: true, attributeFilter: ["disabled"] };
    new MutationObserver(check).observe(document.body, changes);
  });
}

/** Runs in the page: moves a threshold once a frame, and gives the milliseconds of each redraw. */
async function drag() {
  const handle = /** @type {HTMLInputElement} */ (document.querySelector(".chart input"));
  const times = [];
  for (let step = 0; step < 120; step++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    handle.value = String(step % Number(handle.max));
    handle.dispatchEvent(new Event("input", { bubbles: true }));
    // A message posted in a frame arrives once that frame has been laid out and painted.
    const { port1, port2 } = new MessageChannel();
    await new Promise((painted) => {
      port1.onmessage = painted;
      port2.postMessage(null);
    });
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
}

/**
 * Runs in the page: changes a slider or a tick box, and gives the milliseconds until each answer.
 * @param {string} selector
 */
async function answers(selector) {
  const figures = () =>
    [...document.querySelectorAll(".results table")].map((it) => it.textContent).join();
  const times = [];
  for (let step = 1; step <= 15; step++) {
    const control = /** @type {HTMLInputElement} */ (document.querySelector(selector));
    const [before, start] = [figures(), performance.now()];
    if (control.type === "range") {
      control.value = String(100 - 5 * step);
      control.dispatchEvent(new Event("input", { bubbles: true }));
    } else {
      control.click();
    }
    while (figures() === before) await new Promise((next) => setTimeout(next));
    times.push(performance.now() - start);
    await new Promise((rested) => setTimeout(rested, 300));
  }
  return times;
}

/** @param {import("@playwright/test").Page} page */
async function measure(page) {
  /** @param {string} name */
  const button = (name) => page.getByRole("button", { name, exact: true });
  if (task.kind === "study") {
    await button("Study").click();
    const start = performance.now();
    await button("Run the samples").click();
    await button("Cancel").waitFor();
    await button("Cancel").waitFor({ state: "detached" });
    const audits = await page.getByRole("button", { name: /^Remove / }).count();
    return { seconds: (performance.now() - start) / 1000, audits };
  }
  if (task.kind === "card") {
    const { title } = JSON.parse(readFileSync(task.recipe, "utf8"));
    // A visitor reads the start screen first, while the engine loads.
    await page.waitForTimeout(1000);
    await page.getByRole("button", { name: title }).click();
    const start = performance.now();
    await page.waitForFunction(() => document.querySelector("article.finding"));
    return { seconds: (performance.now() - start) / 1000 };
  }
  await page.getByLabel("Recipe file").setInputFiles(task.recipe);
  await page.getByText("Settings are loaded").waitFor();
  const opened = performance.now();
  await page.getByLabel("Data file").setInputFiles(task.data);
  await (task.with_loading ? button("Run audit") : page.getByText("The audit will use")).waitFor();
  const loading = task.with_loading ? (performance.now() - opened) / 1000 : 0;
  if (task.kind === "cancel") {
    await page.evaluate(pressAndWait, ["Run audit", "Cancel"]);
    await page.waitForTimeout(task.after * 1000);
    return { seconds: await page.evaluate(pressAndWait, ["Cancel", "Continue"]) };
  }
  // The set-up screen is drawn once, before the run, and is counted apart.
  if (!task.with_loading) await page.waitForTimeout(1000);
  await page.evaluate("seen.setup_task_ms = seen.longest_task_ms; seen.longest_task_ms = 0");
  const seconds = loading + (await page.evaluate(pressAndWait, ["Run audit", "Download JSON"]));
  if (task.kind === "drag") {
    await button("Mitigate").click();
    await page.locator(".chart input").first().scrollIntoViewIfNeeded();
    return { redraws_ms: await page.evaluate(drag) };
  }
  if (task.kind === "budget" || task.kind === "list") {
    const control = task.kind === "budget" ? ".results [type=range]" : ".inset .chip input";
    await button(task.kind === "budget" ? "Remedy" : "Expected").click();
    await page.locator(control).first().waitFor();
    await page.waitForTimeout(500);
    return { answers_ms: await page.evaluate(answers, control) };
  }
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    button("Download JSON").click(),
  ]);
  return { seconds, report: JSON.parse(readFileSync(await saved.path(), "utf8")) };
}

const [site, browser] = await Promise.all([serve("dist"), launchChromium()]);
try {
  const page = await browser.newPage({ serviceWorkers: "block" });
  page.setDefaultTimeout(3_600_000);
  await page.addInitScript(watch);
  await page.goto(`${site.url}#workers=${task.workers}`);
  const figures = await measure(page);
  const seen = /** @type {object} */ (await page.evaluate("seen"));
  console.log(JSON.stringify({ ...figures, ...seen, browser: browser.version() }));
} finally {
  await browser.close();
  await site.close();
}
