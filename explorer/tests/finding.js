// A visitor finds a game.

import assert from "node:assert/strict";
import { onPage, onServer } from "./harness.js";

onPage("the gallery shows the classics, builds a name, and keeps recent games", "?values=off", async (user) => {
  await user.click("#open-gallery");
  assert.equal(await user.count("#classics svg"), 15);
  await user.meetsWcag();
  await user.click('#classics [data-value="tictactoe"]');
  await user.sees("#title", "tictactoe");
  await user.click("#open-gallery");
  await user.type("#build-board", "K4");
  await user.type("#build-target", "K9x");
  await user.choose("#build-rules", "maker-breaker");
  await user.sees("#built-name", "maker-breaker:K4:K9x");
  await user.click("#build-form button");
  await user.sees("#gallery-error", /bad game/);
  await user.enter("#build-target", "K3");
  await user.sees("#title", "maker-breaker:K4:K3");
  await user.visit("");
  await user.click("#open-gallery");
  await user.sees("#recent button", /^sim\nmaker-breaker:K4:K3\ntictactoe/);
});

onPage("the form opens each board that it suggests, and says what its rules are", "?values=off", async (user) => {
  const boards = await user.page.evaluate(() =>
    [...document.querySelectorAll("#boards option")].map((one) => one.value),
  );
  assert.equal(boards.length, 9);
  for (const board of boards) {
    await user.click("#open-gallery");
    await user.sees("#built-rules", /own colour loses/);
    await user.type("#build-board", board);
    await user.page.evaluate(() => document.activeElement.dispatchEvent(new Event("input", { bubbles: true })));
    await user.press("Enter");
    await user.sees("#title", new RegExp(`^avoid:${board}`));
  }
});

onPage("Hex has its title, its borders and its rules once", "?values=off", async (user) => {
  await user.click("#open-gallery");
  assert.equal(await user.count('#classics [data-value="achieve:hex5x5"] .border'), 4);
  await user.click('#classics [data-value="achieve:hex5x5"]');
  await user.sees("#classic", "Hex");
  assert.equal((await user.texts("#rules"))[0].match(/top row/g).length, 1);
});

onServer("an open gallery shows Stop, and Close calls the game off", "?game=sim&values=off", async (user) => {
  await user.click("#open-gallery");
  await user.disturb("game", "wait");
  await user.page.evaluate(() => document.querySelector('#classics [data-value="tictactoe"]').click());
  await user.until(() => document.querySelector("#gallery #stop")?.checkVisibility());
  await user.page.evaluate(() => document.querySelector('[data-action="closeGallery"]').click());
  await user.settled();
  await user.release();
  await user.sees("#title", "sim");
});

onPage("a parameter that is not ours leaves the newcomer's start", "?utm_source=mail", async (user) => {
  assert.equal(await user.value("#opponent"), "safe");
});

onPage("a loose name gets full ones, and Try again shows only where it could help", "?values=off", async (user) => {
  for (const [typed, offered] of [
    ["Hex", /^hex4\nhex5/],
    ["4x4", /^achieve:4x4\n/],
    ["fano", /^achieve:fano\n/],
    ["5x5:L4", /^achieve:5x5:L4\n/],
    ["hex17", ""],
    ["tic-tac-toe", "tictactoe"],
  ]) {
    await user.enter("#game-name", typed);
    await user.sees("#game-error button", offered);
    if (!offered) await user.sees("#game-error", /289 cells, and the limit is 256/);
  }
  await user.click("#game-error button");
  await user.sees("#title", "tictactoe");
});
