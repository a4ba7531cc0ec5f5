// Trunk's last step: turns the three compiled programs into the static site and the single file.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { gzipSync } from "node:zlib";

const SINGLE_FILE = "evenhand.html";
const SINGLE_FILE_LIMIT = 8_000_000;
const SHARED_POLICY = "default-src 'none'; base-uri 'none'; form-action 'none'";

const staging = process.env.TRUNK_STAGING_DIR ?? "";
if (!staging) throw new Error("Trunk runs this script. Use ./dev build.");
const isRelease = process.env.TRUNK_PROFILE === "release";

/** @typedef {string | Buffer} Content */

/** @param {string} path */
const readText = (path) => readFileSync(path, "utf8");

/** @param {Content} content */
const sha256 = (content) => createHash("sha256").update(content).digest();

/** @param {Content} content */
const shortHash = (content) => sha256(content).toString("hex", 0, 8);

/**
 * Reads one of Trunk's outputs and removes it from the site.
 * @param {string} name
 */
function take(name) {
  const content = readFileSync(join(staging, name));
  rmSync(join(staging, name));
  return content;
}

/**
 * @param {string} path
 * @param {Content} content
 */
function write(path, content) {
  mkdirSync(dirname(join(staging, path)), { recursive: true });
  writeFileSync(join(staging, path), content);
}

/**
 * A function that gives a fresh copy of wasm-bindgen's code each time.
 * @param {string} name
 * @param {Content} glue
 */
const wrapped = (name, glue) => `function ${name}() {\n${glue}\nreturn wasm_bindgen;\n}\n`;

// Trunk leaves its own tag behind when it injects no script.
const template = String(take("index.html")).replace(/\s*<link data-trunk[^>]*>/g, "");
const appGlue = take("app.js");
const appModule = take("app_bg.wasm");
const workerModule = take("worker_bg.wasm");
const extrasModule = take("extras_bg.wasm");
const workerGlue = `${take("worker.js")}\n${wrapped("extrasGlue", take("extras.js"))}`;
const styles = ["report", "main", "setup"].map((name) => readText(`style/${name}.css`)).join("\n");
const sampleNames = readdirSync("samples").filter((name) => name.endsWith(".csv"));

/**
 * The page's one script.
 * @param {(path: string, content: Content) => string} place Stores a file and says where it is.
 * @param {string | null} singleFileUrl
 */
function bundle(place, singleFileUrl) {
  const samples = sampleNames.map((name) => {
    const path = `samples/${name}`;
    return [name, place(path, readFileSync(path))];
  });
  const build = {
    app: place("assets/app.wasm", appModule),
    worker: place("assets/worker.wasm", workerModule),
    extras: place("assets/extras.wasm", extrasModule),
    samples: Object.fromEntries(samples),
    workerGlue,
    workerStart: readText("site/workers/start.js"),
    singleFileUrl,
  };
  const boot = readText("site/boot.js");
  const glue = wrapped("appGlue", appGlue);
  return `(() => {\nconst build = ${JSON.stringify(build)};\n${glue}\n${boot}})();\n`;
}

/** @param {{ policy: string[], head: string[], scripts: string[] }} parts */
function page({ policy, head, scripts }) {
  const content = [SHARED_POLICY, ...policy].join("; ");
  const meta = `<meta http-equiv="Content-Security-Policy" content="${content}">`;
  return template
    .replace(/<!-- head:.*?-->/, () => [meta, ...head].join("\n"))
    .replace(/<!-- scripts:.*?-->/, () => scripts.join("\n"));
}

function writeSite() {
  /** @type {string[]} */
  const hashed = [];
  /** @type {Parameters<typeof bundle>[0]} */
  const place = (path, content) => {
    const { dir, name, ext } = parse(path);
    const hashedPath = `${dir}/${name}-${shortHash(content)}${ext}`;
    write(hashedPath, content);
    hashed.push(hashedPath);
    return hashedPath;
  };

  const script = place("assets/app.js", bundle(place, SINGLE_FILE));
  const index = page({
    policy: [
      "script-src 'self' 'wasm-unsafe-eval'",
      "worker-src 'self' blob:",
      "connect-src 'self'",
      "style-src 'self' 'unsafe-inline'",
      "img-src 'self' data: blob:",
      "manifest-src 'self'",
    ],
    head: [
      `<link rel="stylesheet" href="${place("assets/style.css", styles)}">`,
      '<link rel="icon" href="icons/icon.svg">',
      '<link rel="apple-touch-icon" href="icons/icon-192.png">',
      '<link rel="manifest" href="manifest.webmanifest">',
    ],
    scripts: [`<script src="${script}"></script>`],
  });
  write("index.html", index);
  write("samples/README.md", readText("samples/README.md"));

  const icons = readdirSync("site/icons").map((name) => `icons/${name}`);
  const copied = ["manifest.webmanifest", "course.html", ...icons].filter((path) =>
    existsSync(`site/${path}`),
  );
  const copies = copied.map((path) => {
    const content = readFileSync(`site/${path}`);
    write(path, content);
    return content;
  });

  const offline = readText("site/workers/offline.js");
  const version = shortHash([index, offline, ...copies].map(shortHash).join());
  const release = { version, script, hashed, named: ["./", ...copied] };
  write("service-worker.js", `const release = ${JSON.stringify(release)};\n${offline}`);
}

function writeSingleFile() {
  /** @type {string[]} */
  const blocks = [];
  const script = bundle((path, content) => {
    const packed = gzipSync(content, { level: isRelease ? 9 : 1 }).toString("base64");
    blocks.push(`<script type="application/gzip" id="${path}">${packed}</script>`);
    return path;
  }, null);
  if (/<\/script|<!--/i.test(script)) throw new Error("The script cannot be inlined in HTML.");

  const icon = readFileSync("site/icons/icon.svg", "base64");
  const html = page({
    policy: [
      `script-src 'sha256-${sha256(script).toString("base64")}' 'wasm-unsafe-eval'`,
      "worker-src blob:",
      "style-src 'unsafe-inline'",
      "img-src data: blob:",
    ],
    head: [
      `<style>${styles}</style>`,
      `<link rel="icon" href="data:image/svg+xml;base64,${icon}">`,
    ],
    // As a classic script, wasm-bindgen's glue would resolve its own URL, which fails in `srcdoc`.
    scripts: [...blocks, `<script type="module">${script}</script>`],
  });
  const size = Buffer.byteLength(html);
  if (isRelease && size > SINGLE_FILE_LIMIT) {
    throw new Error(`${SINGLE_FILE} has ${size} bytes, over its limit of ${SINGLE_FILE_LIMIT}.`);
  }
  write(SINGLE_FILE, html);
}

writeSite();
writeSingleFile();
