// What both views share: the module, workers, and messages.
import init from "./playground.js";

const module = await WebAssembly.compile(await (await fetch("playground_bg.wasm")).arrayBuffer());
await init({ module_or_path: module });

export const $ = (id) => document.getElementById(id);
export const seed = () => (Math.random() * 2 ** 32) >>> 0;

/** A worker that starts when it is first called, and answers in order. */
export class Remote {
  #worker;
  #waiting = [];

  get busy() { return this.#waiting.length > 0; }

  call(...message) {
    if (!this.#worker) {
      this.#worker = new Worker("worker.js", { type: "module" });
      this.#worker.onmessage = ({ data }) => {
        const { resolve, reject } = this.#waiting.shift();
        "error" in data ? reject(new Error(data.error)) : resolve(data.value);
      };
      this.call("start", module);
    }
    this.#worker.postMessage(message);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Ends the work in hand. Its calls are never answered. */
  stop() {
    if (!this.busy) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    [this.#worker, this.#waiting] = [null, []];
  }
}

/** Shows what `work` returns, or its error, in `note`, always as text. */
export async function report(note, work) {
  try {
    [note.textContent, note.className] = [(await work()) ?? "", "note"];
  } catch (error) {
    [note.textContent, note.className] = [error.message, "note error"];
  }
}

/** Handles a control's event, with the outcome in the note of its section. */
export function on(id, event, work) {
  const note = $(id).closest("section").querySelector(".note");
  $(id).addEventListener(event, (e) => report(note, () => work(e.target)));
}
