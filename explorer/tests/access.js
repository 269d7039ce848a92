// The page on a phone, by keyboard, and as axe sees it.

import assert from "node:assert/strict";
import { PHONE, onPage } from "./harness.js";

const onPhone = (name, query, body) => onPage(name, query, body, PHONE);

onPage("a game is played by keyboard alone", "?game=tictactoe", async (user) => {
  for (let tabs = 0; tabs < 20 && !(await user.count(".handle:focus")); tabs++) await user.press("Tab");
  for (let ply = 0; ply < 7; ply++) await user.press(ply % 2 ? " " : "Enter");
  await user.sees("#status", "The first player won: 7 completed the first player's line 3 5 7.");
  await user.press("ArrowLeft");
  await user.sees("#status", "First player to move, wins in 1 ply");
  await user.press("Home");
  await user.sees("#status", "First player to move, draws in 9 plies");
});

onPage("axe finds no fault, in light or dark", "?moves=1-2+3-4+1-3+2-4&strategy=mrh-r0&opponent=safe", async (user) => {
  await user.click("#help summary");
  await user.click("#check");
  await user.meetsWcag();
  await user.page.evaluate(() => (document.documentElement.style.colorScheme = "dark"));
  await user.meetsWcag();
});

onPhone("the first screen of a phone has the whole board, and axe finds no fault", "", async (user) => {
  await user.hasInView("#board");
  await user.meetsWcag();
  await user.visit("?game=maker-breaker:fano&opponent=erdos-selfridge");
  await user.play("7");
  await user.enter("#position", "nowhere");
  await user.meetsWcag();
});

onPhone("errors, a verdict and its counterexample come into view", "?strategy=mrh-r0", async (user) => {
  for (const [field, error] of [
    ["#position", "#position-error"],
    ["#game-name", "#game-error"],
    ["#strategy", "#strategy-error"],
  ]) {
    await user.enter(field, "nonsense");
    await user.hasInView(field);
    await user.hasInView(error);
  }
  await user.type("#strategy", "mrh-r0");
  await user.click("#check");
  await user.hasInView("#report");
  await user.click("#to-blunder");
  for (const part of ["#example", "#board", "#redo"]) await user.hasInView(part);
});

onPhone("no text is tiny, and nothing is wider than the screen", "?game=achieve:K10:P3", async (user) => {
  for (const game of ["", "achieve:K8:P3", "achieve:es4", "achieve:fano", "achieve:13:AP3"]) {
    if (game) await user.enter("#game-name", game);
    await user.sees("#title", new RegExp(game));
    const [least, width] = await user.page.evaluate(() => [
      Math.min(
        ...[...document.querySelectorAll("main text, #sets span")].map(
          (text) => parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM?.().a ?? 1),
        ),
      ),
      document.documentElement.scrollWidth,
    ]);
    assert.ok(least > 11.5 && least < 20 && width <= PHONE.width, `${game}: ${least} px text, ${width} px wide`);
  }
});

onPhone("a tap beside a badge plays that badge's edge", "?game=achieve:K8:P3", async (user) => {
  for (const [cell, right, down] of [
    ["1-5", 10, 0],
    ["2-5", 0, -10],
    ["3-8", -7, 7],
  ]) {
    const [x, y] = await user.middle(`[data-cell="${cell}"]`);
    await user.clickAt([x + right, y + down]);
    assert.deepEqual(await user.history(), [`1. ${cell}`]);
    await user.click("#new-game");
  }
});

onPhone("a number line and a cube are whole, with every label", "?game=sim", async (user) => {
  for (const [game, cells] of [
    ["achieve:13:AP4", 13],
    ["achieve:3x3x3", 27],
    ["maker-breaker:4x4x4", 64],
  ]) {
    await user.visit(`?game=${game}`);
    const hidden = await user.page.evaluate(
      () => document.querySelector(".pan").scrollWidth - document.querySelector(".pan").clientWidth,
    );
    assert.deepEqual([hidden, (await user.texts("#board .name")).filter(Number).length], [0, cells], game);
  }
});
