// Answers calls from the page: to the methods of one Life, or to the module's functions.
import * as rust from "./playground.js";

let life;

/** All that the page needs to show the board, and to store it. */
function frame() {
  return {
    picture: life.picture(),
    width: life.picture_width(),
    controls: life.controls(),
    revision: life.revision(),
    isRunning: life.is_running(),
    board: life.board_to_store(),
    settings: life.settings_to_store(),
  };
}

function answer({ data: [name, ...args] }) {
  try {
    if (!(name in rust)) life ??= new rust.Life();
    const value = name === "frame" ? frame() : (name in rust ? rust : life)[name](...args);
    postMessage({ value }, value?.picture ? [value.picture.buffer] : []);
  } catch (error) {
    // After a trap the module cannot be used again, so let the page see the worker fail.
    if (error instanceof WebAssembly.RuntimeError) throw error;
    postMessage({ error: error.message });
  }
}

// The first message is the compiled module.
onmessage = ({ data: module }) => {
  rust.initSync({ module });
  onmessage = answer;
};
