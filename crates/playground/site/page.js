// Starts the page. The other scripts are imported here so that a failure to load any is shown.
const failure = document.getElementById("failure");
try {
  await Promise.all(["./life.js", "./life-files.js", "./life-objects.js", "./four.js"].map((path) => import(path)));
  document.body.classList.add("ready");
} catch (error) {
  failure.textContent = `The playground could not be loaded (${error.message}). Reload the page to try again.`;
}
