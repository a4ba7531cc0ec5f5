// Finds and starts browsers, and serves a folder to them on loopback.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join, resolve, sep } from "node:path";

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  ".css": "text/css",
  ".csv": "text/csv",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

/** @param {string[]} names */
function findOnPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Without a Chromium in `CHROMIUM` or on the PATH, Playwright uses its own download. */
export const chromiumOptions = {
  executablePath:
    process.env.CHROMIUM ?? findOnPath(["chromium", "chromium-browser", "google-chrome"]),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};

/** Starts a headless Chromium under Playwright. */
export async function launchChromium() {
  const { chromium } = await import("@playwright/test");
  return chromium.launch(chromiumOptions);
}

/**
 * Starts a headless Firefox under Puppeteer, which unlike Playwright drives a stock build.
 * @param {Record<string, unknown>} preferences
 */
export async function launchFirefox(preferences = {}) {
  const { launch } = await import("puppeteer-core");
  return launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? findOnPath(["firefox-esr", "firefox"]),
    extraPrefsFirefox: preferences,
  });
}

/**
 * Serves `folder` as a plain static host would. `requests` lists every path asked for.
 * @param {string} folder
 * @param {{ subPath?: string, port?: number }} options The default port is any free one.
 */
export async function serve(folder, { subPath = "/", port = 0 } = {}) {
  const root = resolve(folder);
  const prefix = `/${subPath}/`.replace(/\/+/g, "/");
  /** @type {string[]} */
  const requests = [];

  /** @param {string} target */
  async function read(target) {
    const path = decodeURIComponent(target.split("?")[0]).replace(/\/$/, "/index.html");
    const file = join(root, path.slice(prefix.length));
    if (!path.startsWith(prefix) || !file.startsWith(root + sep)) throw new Error("not served");
    return { type: CONTENT_TYPES[extname(file)] ?? "text/plain", body: await readFile(file) };
  }

  const server = createServer(({ url = "/" }, response) => {
    requests.push(url);
    read(url).then(
      ({ type, body }) => response.writeHead(200, { "Content-Type": type }).end(body),
      () => response.writeHead(404).end("Not found"),
    );
  });
  await new Promise((listening, failed) => {
    server.once("error", failed).listen(port, "127.0.0.1", () => listening(undefined));
  });
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());

  return {
    url: `http://127.0.0.1:${address.port}${prefix}`,
    requests,
    close: () => new Promise((closed) => server.close(closed).closeAllConnections()),
  };
}
