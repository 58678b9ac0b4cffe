// Puts what Rust decides on the page.
export const $ = (id) => document.getElementById(id);
export const seed = () => (Math.random() * 2 ** 32) >>> 0;
export const isTextField = (element) => element?.matches("textarea, input[type=text]") ?? false;

/** The field that holds typing not yet entered, which must not be overwritten. */
let typingIn = null;
addEventListener("input", ({ target }) => (typingIn = isTextField(target) ? target : null));
for (const type of ["change", "focusout"]) addEventListener(type, () => (typingIn = null), true);

/** The options or the HTML that each element was last filled with, as text. */
const contents = new WeakMap();

function fill(element, text, replace) {
  if (contents.get(element) === text) return;
  contents.set(element, text);
  const focused = element.contains(document.activeElement) ? document.activeElement.id : null;
  replace();
  $(focused)?.focus({ preventScroll: true });
}

/**
 * Takes an object with an entry for each element's id. An entry may have `options` as pairs of a value and
 * a label, `html`, CSS `variables`, and any properties of the element itself.
 */
export function showControls(controls) {
  for (const [id, { options, html, variables = {}, ...properties }] of Object.entries(controls)) {
    const element = $(id);
    if (options) {
      const toOption = ([value, label]) => new Option(label, value);
      fill(element, JSON.stringify(options), () => element.replaceChildren(...options.map(toOption)));
    }
    if (html) fill(element, html, () => (element.innerHTML = html));
    for (const [name, value] of Object.entries(variables)) element.style.setProperty(name, value);
    for (const [name, value] of Object.entries(properties)) {
      if (element[name] !== value && element !== typingIn) element[name] = value;
    }
  }
}

/** Shows a message in a note, always as text. */
export function say(note, text) {
  note.textContent = text ?? "";
  note.className = "note";
}

export function complain(note, error) {
  note.textContent = error.message;
  note.className = "note error";
}
