// Keeps text between visits. Each tab has its own copy, and a new tab starts from the latest of any.
const PLACES = ["sessionStorage", "localStorage"];
const PREFIX = "life-playground/";

/** Whether a reload will find the text. Storage may be full, or turned off. */
export function store(name, text) {
  const outcomes = PLACES.map((place) => {
    try {
      window[place].setItem(PREFIX + name, text);
      return true;
    } catch {
      return false;
    }
  });
  return outcomes[0];
}

export function recall(name) {
  try {
    return sessionStorage.getItem(PREFIX + name) ?? localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

// While a warning says that work is not being kept, the browser asks before it leaves.
addEventListener("beforeunload", (event) => {
  if (document.querySelector(".unkept:not([hidden])")) event.preventDefault();
});
