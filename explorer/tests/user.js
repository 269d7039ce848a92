// What a person does to the page, and sees on it. Each action waits until the page has settled.

import assert from "node:assert/strict";
import axe from "axe-core";

export class User {
  /** `server` is the address of `simtb serve`, and `folder` holds its tables. */
  constructor(page, url, { server, folder }) {
    Object.assign(this, { page, url, server, folder });
  }

  async until(isSo, ...values) {
    await this.page.waitForFunction(isSo, { polling: 20 }, ...values);
  }

  settled() {
    return this.until(() => document.querySelector("main").getAttribute("aria-busy") === "false");
  }

  async visit(query) {
    await this.page.goto(new URL(query, this.url).href);
    await this.settled();
  }

  /** The middle of an element on the screen, after scrolling to it. */
  middle(selector) {
    return this.page.evaluate((selector) => {
      const element = document.querySelector(selector);
      element.scrollIntoView({ block: "nearest", inline: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [Math.round(x + width / 2), Math.round(y + height / 2)];
    }, selector);
  }

  async clickAt([x, y], options) {
    await this.page.mouse.click(x, y, options);
    await this.settled();
  }

  async click(selector, options) {
    await this.clickAt(await this.middle(selector), options);
  }

  async play(...cells) {
    for (const cell of cells) await this.click(`[data-cell="${cell}"]`);
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.settled();
  }

  async choose(selector, value) {
    await this.page.select(selector, value);
    await this.settled();
  }

  type(selector, text) {
    const replace = (selector, text) => {
      document.querySelector(selector).focus();
      document.querySelector(selector).value = text;
    };
    return this.page.evaluate(replace, selector, text);
  }

  async enter(selector, text) {
    await this.type(selector, text);
    await this.press("Enter");
  }

  /** The text of each match that is displayed. */
  texts(selector) {
    const read = (selector) =>
      [...document.querySelectorAll(selector)]
        .filter((found) => found.checkVisibility())
        .map((found) => found.textContent);
    return this.page.evaluate(read, selector);
  }

  async count(selector) {
    return (await this.texts(selector)).length;
  }

  value(selector) {
    return this.page.evaluate((selector) => document.querySelector(selector).value, selector);
  }

  history() {
    return this.texts("#history button");
  }

  async sees(selector, expected) {
    const text = (await this.texts(selector)).join("\n");
    if (expected instanceof RegExp) assert.match(text, expected);
    else assert.equal(text, expected);
  }

  async openFile(name) {
    await (await this.page.$("#file")).uploadFile(`${this.folder}/${name}`);
    await this.until(
      () => !document.getElementById("gallery").open || document.querySelector("#proof *, #file-error:not([hidden])"),
    );
    await this.settled();
  }

  async hasInView(selector) {
    const isInView = (selector) => {
      const { top, bottom, height } = document.querySelector(selector).getBoundingClientRect();
      return height > 0 && top >= -1 && bottom <= innerHeight + 1;
    };
    assert.ok(await this.page.evaluate(isInView, selector), `${selector} is out of view`);
  }

  /** Makes the next request to `route` fail, or wait for `release`. */
  disturb(route, how) {
    const replaceFetch = (route, how) => {
      const real = fetch;
      const released = new Promise((resolve) => (window.release = resolve));
      window.fetch = async (address, options) => {
        if (!address.startsWith(`api/${route}?`)) return real(address, options);
        window.fetch = real;
        if (how === "fail") throw new TypeError("no network");
        return released.then(() => real(address, options));
      };
    };
    return this.page.evaluate(replaceFetch, route, how);
  }

  async release() {
    await this.page.evaluate(() => window.release());
    await this.settled();
  }

  async meetsWcag() {
    await this.page.evaluate(`${axe.source};0`);
    const faults = await this.page.evaluate(async () => {
      const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
      const { violations } = await window.axe.run({ runOnly, resultTypes: ["violations"], preload: false });
      return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    });
    assert.deepEqual(faults, []);
  }
}
