// Loads the WebAssembly module, which the page and its workers share.
import init from "./playground.js";

const response = await fetch("playground_bg.wasm");
if (!response.ok) throw new Error(`playground_bg.wasm: error ${response.status}`);
export const module = await WebAssembly.compile(await response.arrayBuffer());
await init({ module_or_path: module });

export * from "./playground.js";
