// What only the static page does.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { onSite } from "./harness.js";

const REQUESTS = [
  ["probe", { position: "12 13 / 34", line: "true" }],
  ["probe", { game: "sim8", position: "12" }],
  ["probe", { game: "achieve:K12:K3", position: "12 34 15 25" }],
  ["probe", { game: "achieve:9x9:3", position: "41 1" }],
  ["probe", { game: "avoid:3x3:one-colour" }],
  ["review", { game: "score:K5:clique", moves: "12 13" }],
  ["check", { strategy: "mrh-r0" }],
  ["game", { game: "hex4" }],
  ["game", { game: "achieve:40^800" }],
  ["probe", { position: "17" }],
];

onSite("the replies are the server's, and nothing is fetched from elsewhere", "", async (user) => {
  for (const [route, parameters] of REQUESTS) {
    const response = await fetch(`${user.server}api/${route}?${new URLSearchParams(parameters)}`);
    const own = await user.page.evaluate(
      async (...request) => (await import("./transport.js")).send(...request),
      route,
      parameters,
    );
    // Sines differ in their last digit.
    const rounded = (reply) =>
      JSON.stringify(reply, (_, value) => (typeof value === "number" ? value.toFixed(6) : value));
    assert.equal(rounded(own), rounded({ status: response.status, body: await response.json() }));
  }
  const fetched = await user.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(
    fetched.filter((address) => !address.startsWith(user.url)),
    [],
  );
  assert.ok(fetched.some((address) => address.endsWith("simtb.wasm")));
});

onSite(
  "a file that is edited and opened again has its new values, and a reload asks for it",
  "?game=sim",
  async (user) => {
    const name = `edited-${await user.page.evaluate(() => navigator.userAgent.length)}.txt`;
    for (const [sets, prospect] of [
      ["a b\na c\n", /wins in 3/],
      ["a b c\n", /loses/],
    ]) {
      writeFileSync(`${user.folder}/${name}`, sets);
      await user.click("#open-gallery");
      await user.choose("#file-rules", "maker-breaker");
      await user.openFile(name);
      await user.sees("#status", prospect);
    }
    await user.visit(await user.page.evaluate(() => location.href));
    await user.sees("#game-error", /came from a file, and this page keeps none/);
  },
);

onSite("a visitor opens a proof, a table and some sets", "?game=sim", async (user) => {
  const cut = `cut-${await user.page.evaluate(() => navigator.userAgent.length)}.proof`;
  writeFileSync(`${user.folder}/${cut}`, readFileSync(`${user.folder}/hex4.proof`).subarray(0, -20));
  await user.click("#open-gallery");
  await user.openFile("hex4.proof");
  await user.sees("#proof", /^hex4\.proof holds: the first player wins in hex4/);
  await user.hasInView("#proof");
  await user.openFile(cut);
  await user.sees("#proof", /^cut-\d+\.proof is refused/);
  await user.openFile("tables/sim10_from36.simtb");
  await user.sees("#title", "sim10 (endgame from ply 36)");
  await user.click("#open-gallery");
  await user.choose("#file-rules", "maker-breaker");
  await user.openFile("sets.txt");
  await user.sees("#title", "maker-breaker:@sets.txt");
  await user.play("<img>");
  await user.choose("#game", "sim10 (endgame from ply 36)");
  assert.equal(await user.count("#board .handle"), 9);
});
