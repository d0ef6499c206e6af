// Deciding by keyboard. The keys act only while the focus is in a region with data-keys.

import { main } from "./page.js";
import { focusOn, isSaving, undo } from "./saving.js";

const STEPS = { j: 1, arrowdown: 1, k: -1, arrowup: -1 };

// Gives the control for a key that is nearest to the focus, within its item and in no other row.
function nearest(key) {
  const focused = document.activeElement, item = focused.closest("[data-item]");
  const isOwn = (control) => (control.closest("[data-row]") ?? item).contains(focused);
  for (let scope = focused; item?.contains(scope); scope = scope.parentElement) {
    const control = [...scope.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)].find(isOwn);
    if (control) return control;
  }
}

export function addKeys(region) {
  // Keys that were pressed after the last item, while further ones were on their way.
  const ahead = [];
  let isAwaiting = false;
  const firstItem = () => region.querySelector("[data-item]:not([inert])");

  function press({ key, shiftKey, repeat }) {
    const name = key.toLowerCase(), focused = document.activeElement;
    const item = focused.closest("[data-item]"), row = focused.closest("[data-row]");
    if (name in STEPS) {
      const rows = [...(item?.querySelectorAll("[data-row]") ?? [])];
      const stops = rows.length ? rows : [...region.querySelectorAll("[data-item]:not([inert])")];
      const at = stops.indexOf(rows.length ? row : item);
      (at < 0 ? stops.at(STEPS[name] < 0 ? -1 : 0) : stops[at + STEPS[name]])?.focus();
      return true;
    }
    const control = (shiftKey && nearest(`shift+${name}`)) || nearest(name);
    if (repeat) return Boolean(control) || name === "u"; // a held key decides once
    if (control?.matches(".completing input")) control.focus();
    else if (control) control.click();
    else if (name === "u") undo();
    else return false;
    return true;
  }

  function replay(event) {
    const field = document.activeElement.closest(".completing input");
    if (!field) press(event);
    else if (event.key === "Enter") field.form.requestSubmit();
    else if (event.key === "Escape") focusOn(field.closest("[data-item]"));
    else if (event.key.length === 1) field.value += event.key;
  }

  region.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    if (event.target.matches(".completing input")) {
      if (event.key === "Escape") focusOn(event.target.closest("[data-item]"));
      return;
    }
    if (event.key === "Enter" && !event.repeat && event.target.matches("a, button, summary")) return;
    const isUndo = event.key.toLowerCase() === "u" && !ahead.length;
    if (!firstItem() && isAwaiting && !isUndo) event.repeat || ahead.push(event);
    else if (!press(event)) return;
    isAwaiting ||= isSaving();
    event.preventDefault();
  });

  main.addEventListener("shown", () => {
    if ([region, main].includes(document.activeElement)) focusOn(firstItem());
    if (!firstItem()) ahead.length = 0;
    while (ahead.length && firstItem()) replay(ahead.shift());
    isAwaiting = isSaving();
  });
  if (document.activeElement === document.body) focusOn(firstItem(), true);
}
