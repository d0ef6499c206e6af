// A field with data-complete becomes a combobox.

import { element } from "./page.js";

export function addCompletion(input) {
  const list = element("ul", {
    id: `${input.id}-options`, className: "options", role: "listbox", hidden: true,
    ariaLabel: input.dataset.listName,
  });
  const isSearch = input.type === "search";
  let items = [], active = -1, asked = 0, timer;
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", list.id);
  input.after(list);

  function activate(number) {
    active = number;
    [...list.children].forEach((option, n) => (option.ariaSelected = String(n === active)));
    if (active < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[active].id);
  }

  function option(item, number) {
    const note = isSearch ? [element("small", {}, `${input.dataset[item.kind] ?? item.kind} · ${item.count}`)] : [];
    const properties = { id: `${list.id}-${number}`, role: "option", onclick: () => choose(item) };
    return element("li", properties, element("span", {}, item.label ?? item.title), ...note);
  }

  function show(found) {
    items = found;
    list.replaceChildren(...items.map(option));
    list.hidden = !items.length;
    input.ariaExpanded = String(!list.hidden);
    activate(-1);
  }

  function close() {
    asked += 1;
    clearTimeout(timer);
    show([]);
  }

  function choose(item) {
    close();
    if (isSearch) return location.assign(`/search?${new URLSearchParams({ [item.kind]: item.value })}`);
    input.value = item.label ?? item.title;
    input.dataset.address = item.address ?? item.value;
    if ("save" in input.form.dataset) input.form.requestSubmit();
  }

  async function ask() {
    const prefix = input.value.trim(), turn = ++asked;
    if (prefix.length < 2 || prefix.length > 100) return close();
    const found = await fetch(`${input.dataset.complete}&${new URLSearchParams({ prefix })}`)
      .then((response) => (response.ok ? response.json() : []))
      .catch(() => []);
    if (turn === asked) show(found);
  }

  input.addEventListener("input", () => {
    delete input.dataset.address;
    activate(-1);
    clearTimeout(timer);
    timer = setTimeout(ask, 90);
  });
  input.addEventListener("blur", close);
  input.form.addEventListener("submit", close);
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], places = items.length + 1;
    if (list.hidden || event.isComposing) return;
    if (step) activate(((active + 1 + step + places) % places) - 1);
    else if (event.key === "Enter" && active >= 0) choose(items[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
