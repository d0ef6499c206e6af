// Every page works without these scripts. They add completion, saving in place, and shortcuts.

import { addCompletion } from "./completion.js";
import { addKeys } from "./keys.js";
import { enhance, refresh } from "./page.js";
import { addReview } from "./review.js";
import { isSaving } from "./saving.js";

// Files may be dropped anywhere on the page that tries a text.
function addDropping(form) {
  const input = form.querySelector("[type=file]");
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    form.classList.add("dragging");
  });
  addEventListener("dragleave", () => form.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    form.classList.remove("dragging");
    input.files = event.dataTransfer.files;
    if (!form.elements.text.value.trim()) form.requestSubmit();
  });
}

// While long work runs, the page is shown afresh: with its progress, and in the end with its result.
async function followJob(job) {
  while (job.isConnected) {
    await new Promise((resume) => setTimeout(resume, 1000));
    if (!isSaving()) await refresh();
  }
}

enhance("[data-running]", followJob);
enhance("[data-complete]", addCompletion);
enhance("#queue", addReview);
enhance("[data-keys]", addKeys);
enhance("[data-drop]", addDropping);
enhance(".canvas", (it) => (it.scrollLeft = (it.scrollWidth - it.clientWidth) / 2));
enhance("[data-folded-when-narrow]", (it) => (it.open &&= !matchMedia("(width < 56rem)").matches));
