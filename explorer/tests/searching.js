// Opponents, and searches that do not finish. Each search here has a second.

import assert from "node:assert/strict";
import { onPage, onServer } from "./harness.js";

onPage(
  "a searching opponent moves in time, and says that its move is unproved",
  "?game=achieve:K11:K4&opponent=perfect&side=second&values=off",
  async (user) => {
    assert.equal((await user.history()).length, 1);
    await user.sees("#reason", /best move so far, and is unproved/);
  },
);

onPage("Stop ends a search, and makes the opponent move", "?game=sim14&values=off", async (user) => {
  // The page clicks Stop by itself, since a round trip could outlast the search.
  const stopAfter = async (start) => {
    await user.page.evaluate(() => {
      const thinking = document.getElementById("thinking");
      window.wasStopped = false;
      const watcher = new MutationObserver(() => {
        if (thinking.hidden) return;
        watcher.disconnect();
        setTimeout(() => {
          document.getElementById("stop").click();
          window.wasStopped = true;
        });
      });
      watcher.observe(thinking, { attributes: true });
    });
    await user.page.evaluate(start);
    await user.until(() => window.wasStopped);
    await user.settled();
  };
  await stopAfter(() => document.getElementById("values").click());
  await user.sees("#error", /^You stopped the search.*Try again$/);
  await user.click("#values");
  await user.choose("#side", "second");
  await stopAfter(() => {
    document.getElementById("opponent").value = "perfect";
    document.getElementById("opponent").dispatchEvent(new Event("change", { bubbles: true }));
  });
  await user.sees("#reason", /unproved/);
});

onServer("after Stop, Check and a new game ask again", "?game=sim&strategy=mrh", async (user) => {
  await user.disturb("check", "wait");
  await user.page.evaluate(() => document.getElementById("check").click());
  await user.until(() => document.getElementById("report").textContent === "Checking…");
  await user.page.evaluate(() => document.getElementById("stop").click());
  await user.sees("#check-error", /You stopped/);
  await user.click("#check");
  await user.sees("#report", /Guarantees a win/);
});

onPage("safe blocks a threat", "?game=tictactoe&moves=1+5&opponent=safe", async (user) => {
  await user.play("2");
  assert.match((await user.history())[3], /^4\. 3$/);
});
