// Answers calls from the page: to the methods of one Life, or to the module's functions.
import * as rust from "./playground.js";

let life;
const calls = {
  start: (module) => void rust.initSync({ module }),
  frame() {
    const picture = life.picture();
    return { ...JSON.parse(life.status()), stamp: life.stamp_text(), picture };
  },
};

onmessage = ({ data: [name, ...args] }) => {
  try {
    const owner = name in calls ? calls : name in rust ? rust : (life ??= new rust.Life());
    const value = owner[name](...args);
    postMessage({ value }, value?.picture ? [value.picture.buffer] : []);
  } catch (error) {
    postMessage({ error: error.message });
  }
};
