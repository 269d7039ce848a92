// Runs each test in Chromium and in Firefox, against a real server and against the static page.
//
// SIMTB_PROGRAM names the program, and SIMTB_SITE a folder from `site/build FOLDER 1`.
// CHROMIUM and FIREFOX name the browsers, if they are not on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFile, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname, join, resolve } from "node:path";
import { after, before, describe, test } from "node:test";
import puppeteer from "puppeteer-core";
import { User } from "./user.js";

export const DESKTOP = { width: 1280, height: 900 };
export const PHONE = { width: 360, height: 740 };

const BROWSERS = {
  chromium: {
    browser: "chrome",
    commands: "chromium chromium-browser",
    args: ["--disable-gpu", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
  },
  firefox: { browser: "firefox", commands: "firefox-esr firefox" },
};
const TABLES = ["tictactoe", "achieve:@sets.txt", "sim10 --from-ply 36", "sim5 --outcomes"];

const program = resolve(process.env.SIMTB_PROGRAM ?? "../target/release/simtb");
const site = resolve(process.env.SIMTB_SITE ?? "../target/site-folder");
const cases = [];

/** Adds a test that starts at `query`. Its body gets a `User`. */
export const onPage = (name, query, body, viewport = DESKTOP) => cases.push({ name, query, body, viewport });
/** For the server's tables, or its failures. */
export const onServer = (name, query, body) => cases.push({ name, query, body, viewport: DESKTOP, only: "served" });
export const onSite = (name, query, body) => cases.push({ name, query, body, viewport: DESKTOP, only: "static" });

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The plainest host: a sub-path, no headers of note, and no type for WebAssembly. */
const staticHost = createServer(({ url }, response) => {
  const path = url.split("?")[0].replace(/\/$/, "/index.html");
  readFile(join(site, basename(path)), (error, bytes) => {
    if (error || path !== `/games/simtb/${basename(path)}`) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(bytes);
  });
});

function launch(name) {
  const { commands, ...options } = BROWSERS[name];
  const find = () => execFileSync("sh", ["-c", `which ${commands} | head -1`], { encoding: "utf8" }).trim();
  return puppeteer.launch({ ...options, executablePath: process.env[name.toUpperCase()] ?? find() });
}

export function runAll() {
  const cwd = mkdtempSync(join(tmpdir(), "simtb-"));
  const urls = {};
  let server;
  before(async () => {
    writeFileSync(join(cwd, "sets.txt"), "{<b>x <img> &amp}\n<img> c d\n");
    for (const table of TABLES) execFileSync(program, ["build", ...table.split(" ")], { cwd, stdio: "pipe" });
    server = spawn(program, ["serve", "--port", "0", "--time", "1s", "--json"], { cwd });
    urls.served = JSON.parse((await once(server.stdout, "data"))[0]).url;
    execFileSync(program, ["prove", "hex4", "--proof", "hex4.proof"], { cwd, stdio: "pipe" });
    await once(staticHost.listen(0, "127.0.0.1"), "listening");
    urls.static = `http://127.0.0.1:${staticHost.address().port}/games/simtb/`;
  });
  after(() => {
    server?.kill();
    staticHost.close().closeAllConnections();
    rmSync(cwd, { recursive: true });
  });
  describe("the explorer", { concurrency: true }, () => {
    for (const name of Object.keys(BROWSERS)) describe(name, { concurrency: 1 }, () => runIn(name, urls, cwd));
  });
}

/** The tests take turns on one page, since a new one is slow to open. */
function runIn(browserName, urls, folder) {
  let browser,
    page,
    problems = [];
  before(async () => {
    browser = await launch(browserName);
    page = await browser.newPage();
    page.on("pageerror", (error) => problems.push(error.message));
    // Chromium logs each refused request, and the tests ask for those. Anything else is a fault.
    page.on("console", (message) => /status of 4\d\d/.test(message.text()) || problems.push(message.text()));
  });
  after(() => browser?.close());
  const runs = ["served", "static"].flatMap((backEnd) => cases.map((one) => ({ ...one, backEnd })));
  for (const { name, query, body, viewport, backEnd } of runs.filter(
    ({ only, backEnd }) => !only || only === backEnd,
  )) {
    test(`${backEnd}: ${name}`, async () => {
      problems = [];
      const user = new User(page, urls[backEnd], { server: urls.served, folder });
      if (page.viewport()?.width !== viewport.width) await page.setViewport(viewport);
      await user.visit(query);
      await body(user);
      assert.deepEqual(problems, []);
    });
  }
}
