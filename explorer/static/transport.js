// Carries the page's requests to workers, in place of a server.
//
// A worker cannot be interrupted, only ended. So one answers what is quick, and each route has another for its
// searches. A worker knows nothing that it could not work out again.

import { SECONDS } from "./settings.js";

/**
 * @typedef {{status: number, body: any}} Response
 * @typedef {{path: string, parameters?: Record<string, string>, file?: string[]}} Call
 */

/** The status with which the quick worker passes on a search. */
const SLOW = 102;
/** Work that is no longer wanted gets this long to end by itself, which keeps what the worker has learnt. */
const GRACE_MS = 250;
const BROKEN = { status: 500, body: { error: "The browser could not finish this. It may be short of memory." } };

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/**
 * The visitor's tables and sets, which every worker gets.
 * @type {{call: Call, file: File}[]}
 */
const files = [];

/** It does not stream, since a host may give the file any type. */
async function compile() {
  const response = await fetch(new URL("simtb.wasm", import.meta.url));
  return WebAssembly.compile(await response.arrayBuffer());
}

class Lane {
  /** @type {Worker | undefined} */
  #worker;
  #filesGiven = 0;
  /** @type {Promise<unknown>} */
  #line = Promise.resolve();

  /** @param {boolean} mayBeSlow */
  constructor(mayBeSlow) {
    this.mayBeSlow = mayBeSlow;
  }

  /** @type {(call: Call, signal?: AbortSignal, file?: File) => Promise<Response>} */
  run(call, signal, file) {
    const response = this.#line.then(async () => {
      const module = await (compiled ??= compile()).catch((error) => {
        compiled = undefined;
        throw error;
      });
      while (!signal?.aborted && this.#filesGiven < files.length) {
        const earlier = files[this.#filesGiven++];
        await this.#exchange(module, earlier.call, signal, earlier.file);
      }
      signal?.throwIfAborted();
      return this.#exchange(module, call, signal, file);
    });
    this.#line = response.catch(() => {});
    return response;
  }

  /** @type {(module: WebAssembly.Module, call: Call, signal?: AbortSignal, file?: File) => Promise<Response>} */
  #exchange(module, call, signal, file) {
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url)));
    return new Promise((resolve) => {
      let timer = 0;
      /** @param {Response | null} response */
      const finish = (response) => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", abandon);
        if (!response) this.end();
        resolve(response ?? BROKEN);
      };
      const abandon = () => (timer = setTimeout(() => finish(null), GRACE_MS));
      signal?.addEventListener("abort", abandon);
      worker.onmessage = ({ data }) => finish(data);
      worker.onerror = () => finish(null);
      worker.postMessage({ module, call: { ...call, may_be_slow: this.mayBeSlow, seconds: SECONDS }, file });
    });
  }

  end() {
    this.#worker?.terminate();
    [this.#worker, this.#filesGiven] = [undefined, 0];
  }
}

const quick = new Lane(false);
/** @type {Record<string, Lane>} */
const slow = {};

export const UNREACHABLE = "The page could not load its program, simtb.wasm.";

/** @type {(route: string, parameters: Record<string, string>, signal?: AbortSignal) => Promise<Response>} */
export async function send(route, parameters, signal) {
  const call = { path: `/api/${route}`, parameters };
  const response = await quick.run(call, signal);
  return response.status === SLOW ? (slow[route] ??= new Lane(true)).run(call, signal) : response;
}

/** @type {((file: File, rules: string, signal: AbortSignal) => Promise<Response>) | undefined} */
export const sendFile = async (file, rules, signal) => {
  const [lane, call] = [new Lane(true), { path: "", file: [file.name, rules] }];
  // A copy, so that a later change on the disk is not seen.
  const copy = new File([await file.arrayBuffer()], file.name);
  const response = await lane.run(call, signal, copy).finally(() => lane.end());
  if (response.body.game) files.push({ call, file: copy });
  return response;
};
