// Deciding by keyboard. The keys act only while the focus is in a region with data-keys.

import { main } from "./page.js";
import { focusOn, isSaving, undo } from "./saving.js";

const STEPS = { j: 1, arrowdown: 1, k: -1, arrowup: -1 };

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
      stops[stops.indexOf(rows.length ? row : item) + STEPS[name]]?.focus();
      return true;
    }
    const find = (within, key) => within?.querySelector(`[data-key="${CSS.escape(key)}"]`);
    const outsideRows = [...(item?.querySelectorAll("[data-key]") ?? [])].find(
      (it) => it.dataset.key === name && !it.closest("[data-row]"),
    );
    const control = (shiftKey && find(item, `shift+${name}`)) || find(row, name) || outsideRows;
    if (repeat) return Boolean(control) || name === "u";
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
    if (event.key === "Enter" && event.target.matches("a, button, summary")) return;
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
  if (document.activeElement === document.body) {
    const first = firstItem();
    (first?.querySelector("[data-row]") ?? first)?.focus({ preventScroll: true });
  }
}
