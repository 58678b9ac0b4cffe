// The page's side of a worker.
import { module } from "./module.js";

/** A worker that starts when it is first called, and answers in order. */
export class Remote {
  #worker = null;
  #waiting = [];
  #onFailure;

  /** `onFailure` is given the error if the worker cannot start, or breaks. So is each waiting call. */
  constructor(onFailure = () => {}) {
    this.#onFailure = onFailure;
  }

  get busy() {
    return this.#waiting.length > 0;
  }

  call(...message) {
    if (!this.#worker) this.#start();
    this.#worker.postMessage(message);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Ends the work in hand. Its calls are never answered. */
  stop() {
    if (!this.busy) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = null;
    this.#waiting = [];
  }

  #start() {
    this.#worker = new Worker("worker.js", { type: "module" });
    this.#worker.onmessage = ({ data }) => {
      const { resolve, reject } = this.#waiting.shift();
      if ("error" in data) reject(new Error(data.error));
      else resolve(data.value);
    };
    this.#worker.onerror = (event) => {
      const cause = event.message ?? "worker.js could not be loaded";
      const error = new Error(`The playground has stopped (${cause}). Reload the page to try again.`);
      const waiting = this.#waiting;
      this.stop();
      this.#onFailure(error);
      for (const { reject } of waiting) reject(error);
    };
    this.#worker.postMessage(module);
  }
}
