// Turns of several moves, and a board that stays where it is.

import assert from "node:assert/strict";
import { PHONE, onPage } from "./harness.js";

const LOW_WINDOW = { width: 1366, height: 657 };

const placeOf = (user, selector) =>
  user.page.evaluate((selector) => Math.round(document.querySelector(selector).getBoundingClientRect().top), selector);

for (const viewport of [LOW_WINDOW, PHONE]) {
  const body = async (user) => {
    await user.middle("#board");
    const top = await placeOf(user, "#board");
    // Firefox scrolls by whole pixels, and lays text out in fractions of one.
    const staysPut = async () => assert.ok(Math.abs((await placeOf(user, "#board")) - top) <= 1);
    await user.play("1-2");
    await user.sees("#remark", /Waiter must offer 1 more/);
    await staysPut();
    await user.play("1-3");
    await user.sees("#reason", /^It kept 1-[23]\./);
    await staysPut();
    assert.deepEqual(
      (await user.history()).map((text) => parseInt(text)),
      [1, 2, 3],
    );
  };
  const query = "?game=waiter-client:K5:K3&opponent=safe&values=off";
  onPage(`an offer is counted and explained, ${viewport.width} px wide`, query, body, viewport);
}

onPage(
  "Redo stays under the pointer all through a counterexample",
  "?strategy=mrh-r0",
  async (user) => {
    await user.click("#check");
    await user.click("#step-through");
    const line = await user.history();
    const spot = await user.middle("#redo");
    for (let step = 0; step < 4; step++) await user.clickAt(spot);
    assert.deepEqual(await user.history(), line);
    await user.sees('#history [aria-current="true"]', /^4\./);
  },
  LOW_WINDOW,
);

onPage(
  "in Sim+ the default opponent takes one edge, and says which",
  "?game=sim%2B&opponent=safe&values=off",
  async (user) => {
    await user.play("1-2");
    await user.sees("#remark", /may take more, or end the turn/);
    await user.click("#end-turn");
    assert.equal((await user.history()).length, 4);
    await user.sees("#reason", /^It played \d-\d\./);
  },
);

onPage(
  "the vertex that Breaker has cut off is marked",
  "?game=breaker-maker:P5:dominating-set&moves=2+5+1",
  async (user) => {
    assert.equal(await user.count("#board .cut-off"), 1);
  },
);

onPage(
  "a value fits its badge on a phone",
  "?game=sim&position=12+13+/+34",
  async (user) => {
    const overflows = () =>
      [...document.querySelectorAll("#board .handle")].filter((handle) => {
        const width = (part) => handle.querySelector(part).getBoundingClientRect().width;
        return width("text") > width(".badge");
      }).length;
    assert.equal(await user.page.evaluate(overflows), 0);
  },
  PHONE,
);

onPage("a game of length shows the moves that are left", "?game=min-max:P5:dominating-set", async (user) => {
  await user.sees("#status", /Min to move, 3 moves to go/);
  await user.play("2");
  await user.sees("#status", /Max to move, 2 moves to go/);
  await user.play("4");
  await user.sees("#better", /it turns a length of 2 into 1\. Better: 3\./);
  await user.sees("#status", /2 moves/);
});

onPage("a board of Hex whose chains cannot be listed is played", "?game=hex11&values=off", async (user) => {
  await user.play("f6");
  await user.sees("#status", /Breaker to move/);
});
