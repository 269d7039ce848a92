// The page's state does not slip.

import assert from "node:assert/strict";
import { onPage, onServer } from "./harness.js";

const FIRST_ATTEMPT = "max neutral, min drawn-losers, max drawn-mixed, max drawn-partial";

onPage("playing second, Start and New game both leave the user to move", "?opponent=safe&side=second", async (user) => {
  await user.click("#board .handle");
  const [opening] = await user.history();
  await user.click("#restart");
  await user.sees("#status", "Second player (you) to move, wins in 14 plies");
  await user.sees('#history [aria-current="true"]', opening);
  await user.click("#history button:nth-child(2)");
  await user.click("#board .handle");
  await user.sees('#history [aria-current="true"]', /^2\./);
  await user.click("#new-game");
  assert.equal((await user.history()).length, 1);
});

onPage("a link, the back button, undo and redo all keep the position", "?position=12+34+13", async (user) => {
  await user.play("2-4");
  assert.deepEqual(await user.history(), ["1. 1-2", "2. 3-4", "3. 1-3", "4. 2-4 ?"]);
  await user.click("#undo");
  const link = await user.page.evaluate(() => location.href);
  for (const plies of [10, 12]) {
    await user.page.evaluate(() => history.back());
    await user.until((end) => document.getElementById("status").textContent.endsWith(end), `wins in ${plies} plies`);
  }
  assert.equal((await user.history()).length, 3);
  await user.visit(link);
  assert.equal(await user.value("#position"), "1-2 1-3 / 3-4");
  await user.click("#redo");
  await user.sees("#status", "First player to move, wins in 10 plies");
});

onPage("a typed rule list survives, and the opponent follows it", "?strategy=mrh", async (user) => {
  await user.type("#strategy", "max neutral");
  await user.play("1-2", "3-4");
  await user.click("#tab-moves");
  await user.choose("#game", "tictactoe");
  await user.choose("#game", "sim");
  await user.click("#tab-strategy");
  assert.equal(await user.value("#strategy"), "max neutral");
  await user.click("#strategy-form button");
  await user.choose("#opponent", "max neutral");
  await user.enter("#strategy", "min losers");
  assert.equal(await user.value("#opponent"), "min losers");
  await user.enter("#game-name", "sim5");
  assert.equal(await user.value("#opponent"), "min losers");
  await user.choose("#game", "tictactoe");
  await user.sees("#notice", "“min losers” cannot play tictactoe, so your opponent is now “safe”.");
  assert.equal(await user.value("#strategy"), "min losers");
});

onPage("a verdict goes as soon as the rule list is edited", "?strategy=mrh", async (user) => {
  await user.click("#check");
  await user.sees("#report", /Guarantees a win/);
  await user.type("#strategy", "max neutral");
  await user.press("s");
  await user.sees("#report", "");
});

onPage("a lost game is not won by changing sides", "?game=tictactoe&moves=1+4+2+5&opponent=safe", async (user) => {
  await user.play("9");
  await user.sees("#status", /^You lost/);
  await user.choose("#side", "second");
  await user.visit(await user.page.evaluate(() => location.href));
  await user.sees("#status", /^(?!You)/);
});

onPage("Go keeps the opponent, and the arrow keys work after a click on Values", "", async (user) => {
  await user.enter("#position", "12 34 13");
  assert.equal(await user.value("#opponent"), "safe");
  assert.equal(await user.count("#resume"), 1);
  await user.click("#values");
  await user.press("ArrowLeft");
  await user.sees('#history [aria-current="true"]', /^2\./);
});

onPage("a verdict outlasts a move and a reload, and goes with its side", "?strategy=mrh-r0", async (user) => {
  await user.click("#check");
  await user.play("1-2");
  await user.visit(await user.page.evaluate(() => location.href));
  await user.sees("#report", /^For the second player, from the start: Can end in a loss/);
  await user.click("#to-blunder");
  await user.sees("#example", /^A counterexample/);
  await user.choose("#check-side", "first");
  await user.sees("#report", "");
});

onPage(
  "a rule list with a typo is refused, and the last good one plays on",
  "?strategy=max+neutral&opponent=max+neutral",
  async (user) => {
    await user.enter("#strategy", "max nuetral");
    await user.sees("#strategy-error", /did you mean neutral/);
    await user.play("1-2");
    assert.deepEqual([await user.value("#opponent"), (await user.history()).length], ["max neutral", 2]);
  },
);

onPage("quick steps back lose no entry, and leave Values alone", "?game=sim", async (user) => {
  await user.play("1-2", "3-4", "5-6", "1-3", "2-4");
  await user.click("#values");
  await user.page.evaluate(async () => {
    for (let steps = 0; steps < 4; steps++) {
      await new Promise((resume) => {
        addEventListener("popstate", resume, { once: true });
        history.back();
      });
    }
  });
  for (let moves = 1; moves <= 5; moves++) {
    await user.until((moves) => document.querySelectorAll("#history button").length === moves, moves);
    await user.settled();
    assert.equal(await user.count("#values:checked"), 0);
    if (moves < 5) await user.page.evaluate(() => history.forward());
  }
});

onPage("a counterexample is stepped through", "?strategy=mrh", async (user) => {
  await user.type("#strategy", FIRST_ATTEMPT);
  await user.click("#check");
  await user.click("#step-through");
  const moves = await user.history();
  for (let ply = 0; ply < 14; ply++) {
    if (ply % 2) assert.equal(await user.count(`[data-cell="${moves[ply].split(" ")[1]}"] .pick`), 1);
    await user.press("ArrowRight");
  }
  await user.sees("#status", /^The first player won/);
  await user.sees("#report", /255 decisions, 7 blunders/);
  await user.click("#to-blunder");
  await user.sees("#comparison", /can throw the result away/);
});

onServer("a failed request locks nothing, and leaves one game on show", "?opponent=safe", async (user) => {
  await user.disturb("replay", "fail");
  await user.choose("#game", "tictactoe");
  await user.sees("#game-error", /does not answer/);
  assert.deepEqual([await user.value("#game"), await user.count("#board .handle")], ["sim", 15]);
  await user.disturb("reply", "fail");
  await user.play("1-2");
  await user.sees("#error", /does not answer/);
  await user.click("#error button");
  await user.disturb("replay", "fail");
  await user.click("#board .handle");
  await user.click("#board .handle");
  assert.equal((await user.history()).length, 4);
  await user.sees(".error", "");
});

onServer("a slow request does not turn Values back on", "?game=sim", async (user) => {
  await user.disturb("replay", "wait");
  for (const target of ['[data-cell="1-2"]', "#values"]) await user.page.mouse.click(...(await user.middle(target)));
  await user.release();
  assert.deepEqual(await user.history(), ["1. 1-2"]);
  assert.equal(await user.count("#values:checked, .win, .loss"), 0);
});

onPage("an entered position has its value, and either side can move", "?values=on", async (user) => {
  await user.enter("#position", "1. 1-2 2. 3-4 3. 1-3");
  await user.sees("#status", "Second player to move, wins in 12 plies");
  await user.play("5-6", "1-4");
  assert.equal((await user.history()).length, 5);
});

onPage("the opponent waits on a linked position", "?opponent=perfect&position=12+13+/+34", async (user) => {
  await user.sees("#status", "Second player to move, wins in 12 plies");
  await user.click("#resume");
  await user.sees("#status", "First player (you) to move, loses in 11 plies");
});

onPage("a double click plays one move, and Space after a click plays none", "?game=sim", async (user) => {
  await user.click("#moves button", { count: 1 });
  // The second click of a slow double click, which comes after the list has changed.
  await user.page.evaluate(() =>
    document.querySelector("#moves button").dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 2 })),
  );
  await user.press(" ");
  await user.click("#moves button:nth-child(5)", { count: 2 });
  await user.click("#board .handle");
  assert.equal(await user.count(".hot, .handle:focus"), 0);
  await user.press(" ");
  assert.equal((await user.history()).length, 3);
});

onPage("hidden values leave no trace", "?moves=1-2+3-4+1-3+2-4&values=off", async (user) => {
  await user.sees("#status", "First player to move");
  await user.sees("#moves button:first-child", "1-4");
  for (const target of ["#tab-moves", "#tab-strategy", '#built-ins [data-value="perfect"]']) {
    await user.click(target);
    assert.equal(await user.count(".win, .loss, .best, #line button, #chart, #history b"), 0);
  }
  assert.equal(await user.count(".pick"), 0);
});

onPage("a dotted line has the colour of the player that it favours", "?moves=12+45+13", async (user) => {
  const colours = (...selectors) =>
    user.page.evaluate((all) => all.map((one) => getComputedStyle(document.querySelector(one)).stroke), selectors);
  assert.equal(...(await colours("#board .loser-first", "#board .owned.second")));
  await user.visit("?game=achieve:K5:K3&moves=12+45+13");
  assert.equal(...(await colours("#board .loser-first", "#board .owned.first")));
});
