// A visitor finds a game.

import assert from "node:assert/strict";
import { onPage } from "./harness.js";

onPage("the gallery shows the classics, builds a name, and keeps recent games", "?values=off", async (user) => {
  await user.click("#open-gallery");
  assert.equal(await user.count("#classics svg"), 12);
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

onPage("a loose name gets full ones, and Try again shows only where it could help", "?values=off", async (user) => {
  for (const [typed, offered] of [
    ["Hex", /^hex4\nhex5/],
    ["4x4", /^achieve:4x4\n/],
    ["fano", /^achieve:fano\n/],
    ["5x5:L4", /^achieve:5x5:L4\n/],
    ["hex8", ""],
    ["tic-tac-toe", "tictactoe"],
  ]) {
    await user.enter("#game-name", typed);
    await user.sees("#game-error button", offered);
    if (!offered) await user.sees("#game-error", /largest square board of Hex is 7x7/);
  }
  await user.click("#game-error button");
  await user.sees("#title", "tictactoe");
});
