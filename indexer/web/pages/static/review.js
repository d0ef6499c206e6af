// The review page. It holds the next few records and shows the first, so no key waits for the server.

import { main, refresh, setAddress } from "./page.js";
import { focusOn, isSaving, remember, save, setDecided, setUndecided } from "./saving.js";

const KEPT_RECORDS = 30; // of those that are finished, for undoing

function setRow(row, decision) {
  row.dataset.decision = decision;
  row.dataset.row = decision === "undo" && !row.matches(".unlikely") ? "open" : "";
  for (const radio of row.querySelectorAll("[type=radio]")) radio.checked = radio.value === decision;
}

function saveRow(row, decision, what) {
  const { form, name } = row.querySelector("[type=radio]"), before = row.dataset.decision;
  const body = new URLSearchParams({ record: form.elements.record.value, [name]: decision });
  setRow(row, decision);
  save({ address: form.getAttribute("action"), body: String(body), what, key: form.id, revert: () => setRow(row, before) });
}

function decide(radio, isByKey) {
  const row = radio.closest("[data-row]"), item = row.closest("[data-item]"), before = row.dataset.decision;
  remember(() => {
    saveRow(row, before, `${document.querySelector("#saving").dataset.undone} ${radio.ariaLabel}`);
    row.focus();
  });
  saveRow(row, radio.value, radio.ariaLabel);
  const rows = [...item.querySelectorAll("[data-row]")];
  const next = rows.slice(rows.indexOf(row) + 1).find((it) => it.dataset.row === "open");
  if (isByKey) (next ?? item.querySelector("[data-key=enter]")).focus();
}

// The address says how many records were skipped, and names one that was asked for until it is done.
function moveOn(skipped) {
  const address = new URL(location), skip = Number(address.searchParams.get("skip")) + skipped;
  address.searchParams.delete("first");
  skip ? address.searchParams.set("skip", skip) : address.searchParams.delete("skip");
  setAddress(address);
}

function skip(item) {
  const count = "first" in item.dataset ? 0 : 1;
  remember(() => (moveOn(-count), focusOn(setUndecided(item.id))));
  moveOn(count);
  setDecided(item, "");
  if (!isSaving()) refresh();
}

// Finished records stay, unseen. The one on the screen keeps its rows, and only gains decided ones.
function keepPlace(queue, page) {
  const current = queue.querySelector(":scope > :not([inert])");
  const kept = [...queue.querySelectorAll(":scope > [inert]")].slice(-KEPT_RECORDS).map((it) => it.cloneNode(true));
  if (current) {
    const copy = current.cloneNode(true);
    for (const row of page.getElementById(current.id)?.querySelectorAll("[data-row]") ?? []) {
      const own = copy.querySelector(`#${row.id}`);
      if (own) setRow(own, row.dataset.decision);
      else if (row.dataset.decision !== "undo") copy.querySelector(`#${row.parentElement.id}`)?.append(row);
    }
    kept.push(copy);
  }
  const fresh = [...page.querySelectorAll("#queue > :not([inert])")].filter((it) => !kept.some(({ id }) => id === it.id));
  page.getElementById("queue").replaceChildren(...kept, ...fresh);
}

export function addReview(queue) {
  queue.addEventListener("click", (event) => {
    if (event.target.matches("[type=radio]")) return decide(event.target, event.detail === 0);
    if (!event.target.closest("[data-skip]")) return;
    event.preventDefault();
    skip(event.target.closest("[data-item]"));
  });
  queue.addEventListener("submit", (event) => event.target.matches(".finish") && moveOn(0));
  main.addEventListener("refreshing", (event) => keepPlace(queue, event.detail));
  main.addEventListener("shown", () => queue.querySelectorAll("[data-row]").forEach((it) => setRow(it, it.dataset.decision)));
}
