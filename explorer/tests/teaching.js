// The page says what is going on.

import assert from "node:assert/strict";
import { onPage, onServer } from "./harness.js";

onPage("the first screen gives the rules and invites a game, and two vertices play an edge", "", async (user) => {
  await user.sees("#rules", /completes a triangle in their own colour loses/);
  await user.sees("#about-opponent", /safe: takes a win, blocks a threat/);
  assert.equal(await user.count(".loss, .win"), 0);
  await user.click("#help summary");
  await user.sees("#help dt", /ply\nLosers, Threats\n\?\nmrh[^]*perfect/);
  await user.click('[data-vertex="5"]');
  await user.sees("#prompt", /the other end of an edge from 5/);
  await user.click('[data-vertex="2"]');
  assert.match(String(await user.history()), /^1\. 2-5,2\. \d-\d$/);
});

onPage("the rules name the roles, the shape and the bias", "?game=maker-breaker:K5:C4:bias=2-1", async (user) => {
  await user.sees(
    "#rules",
    /First: Take 2 edges a turn\. As Maker, complete a 4-cycle.*Second: Take one edge a turn\. As Breaker/,
  );
  await user.sees("#status", /^Maker to move \(2 moves left in this turn\)/);
  await user.play("1-2");
  await user.sees("#status", /^Maker to move \(1 move left in this turn\)/);
});

onPage("the end says who lost and why", "?moves=4-6+1-2+5-6+1-3&opponent=perfect", async (user) => {
  await user.play("4-5");
  await user.sees("#status", "You lost: 4-5 completed your triangle 4-5-6.");
  assert.equal(await user.count("#board .completed"), 3);
  await user.choose("#opponent", "");
  await user.sees("#status", "The second player won: 4-5 completed the first player's triangle 4-5-6.");
});

onPage("the best defence loses to perfect play in 15 plies", "?opponent=perfect", async (user) => {
  for (let plies = 15; plies > 0; plies -= 2) {
    await user.sees("#status", new RegExp(`^First player \\(you\\) to move, loses in ${plies} pl`));
    await user.click("#board .handle.best");
  }
  await user.sees("#status", /^You lost/);
  await user.click("#undo");
  await user.click("#undo");
  await user.sees("#status", /loses in 3/);
});

onPage("a mistake in the chart leads to the better move", "?moves=1-2+3-4+1-3+2-4+1-4", async (user) => {
  await user.click("#chart .mistake");
  assert.equal(await user.value("#position"), "1-2 1-3 / 3-4");
  await user.sees("#better", /^Move 4, 2-4, is a mistake: it turns a win into a loss\. Better: \d-\d/);
});

onPage("the opponent's reason stays, with the weights", "?game=tictactoe&opponent=erdos-selfridge", async (user) => {
  await user.play("1");
  await user.sees("#status", /^First player \(you\) to move/);
  await user.sees("#reason", /It played 5\. “max potential” preferred it to 7 moves, with 5\/8/);
  assert.deepEqual(await user.texts(".weights b"), [...Array(3).fill("1/4"), ...Array(5).fill("1/8")]);
  await user.sees("#total", "Total weight of 8 sets: 11/8");
});

onServer("endgame and outcome tables are named, and play", "?game=sim", async (user) => {
  await user.choose("#game", "sim10 (endgame from ply 36)");
  await user.sees("#source", /at least 36 moves/);
  assert.equal(await user.count("#board .handle .badge + text"), 9);
  await user.enter("#position", "12");
  await user.sees("#error", /covers positions with at least 36 cells/);
  const starts = new Set();
  for (let games = 0; games < 3; games++) {
    await user.click("#new-game");
    starts.add(await user.value("#position"));
    assert.ok(parseInt((await user.texts("#status"))[0].split(" in ")[1]) > 1);
  }
  assert.equal(starts.size, 3);
  await user.choose("#game", "sim5 (outcomes)");
  await user.sees("#title", "sim5 (outcomes)");
  await user.sees("#status", "First player to move, draws");
  await user.click("#tab-strategy");
  await user.choose("#opponent", "perfect");
  await user.play("1-2");
  await user.click("#check");
  await user.sees("#report", /For the second player/);
  await user.sees("main", /^(?![^]*(null|undefined|NaN))/);
});

onServer("a typed game is solved, with a sign of thinking, and a file is not read", "?game=sim", async (user) => {
  await user.disturb("game", "wait");
  await user.type("#game-name", "Achieve:K5:K3");
  await user.page.keyboard.press("Enter");
  await user.sees("#thinking", /^\s*Thinking…\s+\d+\.\d s\s+Stop/);
  await user.release();
  await user.sees("#thinking", "");
  await user.sees("#status", "First player to move, wins in 7 plies");
  await user.enter("#game-name", "avoid:@sets.txt");
  await user.sees("#game-error", /opens no files/);
  assert.equal(await user.value("#game"), "achieve:K5:K3");
});

onPage("a game that the prover cannot settle is still played", "?game=sim14&opponent=safe", async (user) => {
  await user.sees("#source", /each position is searched/);
  await user.sees("#error", /the result is not known/);
  await user.click("#values");
  await user.click("#moves button");
  assert.equal((await user.history()).length, 2);
  await user.visit("?game=achieve:K12:K3&position=1-2+1-3+/+3-4+5-6");
  await user.sees("#status", "First player to move, wins in 1 ply");
});

onPage("Hex is a rhombus, and Breaker's chain is announced", "?game=hex3&moves=a1+a2+b1+b2+c1", async (user) => {
  assert.deepEqual([await user.count("polygon.tile"), await user.count(".border.second")], [9, 2]);
  await user.sees("#remark", "");
  await user.play("c2");
  await user.sees("#status", "Breaker won: c2 completed Breaker's chain a2 b2 c2.");
  assert.equal(await user.count("#board .handle"), 0);
  assert.equal(await user.count(".tile.completed"), 3);
});

onPage("a scoring game shows both scores", "?game=score:K4:clique&moves=12+14+13+24+23", async (user) => {
  await user.sees("#scores", "Scores: First player 3, Second player 2");
  await user.play("3-4");
  await user.sees("#status", /^The first player won: the first player scored 3/);
});

onServer("cell names, rules and mistakes stay text", "?game=achieve:@sets.txt&moves=nowhere", async (user) => {
  await user.sees("#game-error", /nowhere is not a cell/);
  await user.play("<img>");
  assert.deepEqual(await user.history(), ["1. <img>"]);
  await user.click("#tab-strategy");
  await user.enter("#strategy", "max <img/src=x>");
  await user.sees("#strategy-error", /unknown feature <img\/src=x>/);
  assert.equal(await user.count("main img, main b"), 0);
});

const LOST = "?game=sim&moves=3-4+1-2+2-5+1-3+1-5+1-4+1-6+2-6+4-6+3-5+4-5+3-6+2-3+2-4&opponent=mrh&side=second";

onPage("the chart stays under the pointer, with the reason in view", LOST, async (user) => {
  const spot = await user.middle("#chart .mistake");
  const moves = await user.history();
  for (let clicks = 0; clicks < 2; clicks++) {
    await user.clickAt(spot);
    assert.deepEqual([await user.middle("#chart .mistake"), await user.history()], [spot, moves]);
    await user.hasInView("#better");
  }
});

onPage("a mistake's own button says why it was bad", LOST, async (user) => {
  await user.click("#history button:nth-child(4)");
  await user.sees("#better", /^Move 4, 1-3, is a mistake/);
});

onPage("only the opponent's own moves have reasons, and a loss stays one", "?opponent=perfect", async (user) => {
  await user.click("#line button:nth-child(2)");
  await user.sees("#reason", "");
  await user.visit("?moves=4-6+1-2+5-6+1-3+4-5&opponent=perfect");
  await user.sees("#status", /^The second player won/);
  await user.choose("#side", "second");
  await user.sees("#status", /^The second player won/);
});

onPage("the rules show a shape, a cube's lines, and whether there are draws", "?game=sim", async (user) => {
  await user.sees("#rules", /there are no draws/);
  await user.enter("#game-name", "achieve:3x3x3");
  await user.sees("#rules", /cross the layers/);
  await user.enter("#game-name", "avoid:3x3:L4");
  await user.sees("#rules", /it is a draw/);
  assert.equal(await user.count("#rules .shape rect"), 4);
  await user.click("#tab-strategy");
  await user.sees("#language", /A strategy is a list of rules/);
});

onPage("a person makes an offer, and ends a turn", "?game=waiter-client:K5:K3", async (user) => {
  await user.play("1-2", "1-3");
  await user.sees("#status", /^Client to move/);
  assert.deepEqual([await user.count("#board .handle"), await user.count("#board .completed")], [2, 2]);
  await user.visit("?game=sim5%2B");
  assert.equal(await user.count("#end-turn"), 0);
  await user.play("1-2", "3-4");
  await user.click("#end-turn");
  await user.sees("#status", /^Second player to move/);
});
