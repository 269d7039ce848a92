// Runs the library, and answers one call after another. `src/lib.rs` is the other side.

/** @typedef {{memory: WebAssembly.Memory, resize_message: (length: number) => number, answer_message: () => number}} Library */

/** @type {Promise<Library> | undefined} */
let library;

/** @type {(module: WebAssembly.Module) => Promise<Library>} */
async function start(module) {
  const { exports } = await WebAssembly.instantiate(module, { host: { milliseconds: () => performance.now() } });
  return /** @type {Library} */ (exports);
}

/** @type {(library: Library, message: Uint8Array) => {status: number, body: unknown}} */
function answer({ memory, resize_message, answer_message }, message) {
  // The memory may grow in any call, so no view of it is kept.
  const view = (/** @type {number} */ length) => {
    const place = resize_message(length) >>> 0;
    return new Uint8Array(memory.buffer, place, length);
  };
  view(message.length).set(message);
  const reply = new TextDecoder().decode(view(answer_message() >>> 0));
  return { status: Number(reply.slice(0, 3)), body: JSON.parse(reply.slice(4)) };
}

addEventListener("message", async ({ data: { module, call, file } }) => {
  try {
    library ??= start(module);
    const message = new Uint8Array(await new Blob([JSON.stringify(call), "\n", file ?? ""]).arrayBuffer());
    postMessage(answer(await library, message));
  } catch {
    postMessage(null);
  }
});
