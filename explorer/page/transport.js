// Carries requests to `simtb serve`. The static page has another file of this name, in `static`.

/** @typedef {{status: number, body: any}} Response */

export const UNREACHABLE = "The server does not answer. Is “simtb serve” still running?";

/** @type {(route: string, parameters: Record<string, string>, signal?: AbortSignal) => Promise<Response>} */
export async function send(route, parameters, signal) {
  const response = await fetch(`api/${route}?${new URLSearchParams(parameters)}`, { signal });
  return { status: response.status, body: await response.json() };
}

/**
 * The server takes no files.
 * @type {((file: File, rules: string, signal: AbortSignal) => Promise<Response>) | undefined}
 */
export const sendFile = undefined;
