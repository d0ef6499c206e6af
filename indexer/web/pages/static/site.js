// Every page works without this script. It adds completion, updates in place, and shortcuts.

const main = document.querySelector("main");
const announcer = document.querySelector("#announcer");

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

// Completion: a field with data-complete becomes a combobox.

function addCompletion(input) {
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
    input.form.requestSubmit();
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
    activate(-1);
    clearTimeout(timer);
    timer = setTimeout(ask, 90);
  });
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], places = items.length + 1;
    if (list.hidden || event.isComposing) return;
    if (step) activate(((active + 1 + step + places) % places) - 1);
    else if (event.key === "Enter" && active >= 0) choose(items[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
}

// In place: a link or form with data-in-place swaps the page's content and keeps the reader's place.

const addressNow = () => location.pathname + location.search;
let shownAddress = addressNow();

async function swap(address, { body, focus = "", done = "" }) {
  if (main.ariaBusy) return;
  main.ariaBusy = "true";
  try {
    const response = await fetch(address, body && { method: "POST", body });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const isSamePage = new URL(response.url).pathname === location.pathname;
    if (!isSamePage) return location.assign(response.url);
    history[body ? "replaceState" : "pushState"](null, "", response.url);
    shownAddress = addressNow();
    showContent(page, focus);
    announcer.className = "unseen";
    announcer.textContent = response.ok ? done : "";
  } catch {
    announcer.className = "toast";
    announcer.textContent = announcer.dataset.offline;
  } finally {
    main.ariaBusy = null;
  }
}

function showContent(page, focus) {
  const top = scrollY, marginTop = main.querySelector(".margin")?.scrollTop;
  main.replaceChildren(...page.querySelector("main").childNodes);
  document.querySelector(".session").replaceWith(page.querySelector(".session"));
  enhance();
  scrollTo({ top });
  main.querySelector(".margin")?.scrollTo({ top: marginTop });
  const target = focus.split(" ").map((id) => document.getElementById(id)).find(Boolean);
  (target ?? main).focus({ preventScroll: Boolean(target) });
  target?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  swap(link.href, { focus: link.id });
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if ("inPlace" in form.dataset) {
    event.preventDefault();
    swap(form.action, { ...form.dataset, body: new URLSearchParams(new FormData(form, event.submitter)) });
  } else if (form.dataset.slow) {
    const button = form.querySelector("button"), { textContent } = button;
    Object.assign(button, { textContent: form.dataset.slow, disabled: true });
    addEventListener("pageshow", () => Object.assign(button, { textContent, disabled: false }));
  }
});

addEventListener("popstate", () => addressNow() !== shownAddress && location.reload());

// Reviewing terms by keyboard. The keys act only while the focus is in the list.

function addReviewKeys(region) {
  const items = [...region.querySelectorAll(".review > li")];
  region.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase(), item = event.target.closest(".review > li");
    const step = { j: 1, arrowdown: 1, k: -1, arrowup: -1 }[key];
    const selector = `[data-key="${CSS.escape(key)}"]`;
    const control = item?.querySelector(selector) ?? region.querySelector(`.toast ${selector}`);
    if (step) items[items.indexOf(item) + step]?.focus();
    else if (control && !event.repeat) control.click();
    else return;
    event.preventDefault();
  });
  if (document.activeElement === document.body) items[0]?.focus({ preventScroll: true });
}

// A file may be dropped anywhere on the page that tries a text.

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
    const first = new DataTransfer();
    first.items.add(event.dataTransfer.files[0]);
    input.files = first.files;
    if (!form.elements.text.value.trim()) form.requestSubmit();
  });
}

function enhance() {
  main.querySelectorAll("[data-complete]").forEach(addCompletion);
  main.querySelectorAll("[data-review]").forEach(addReviewKeys);
  main.querySelectorAll("[data-drop]").forEach(addDropping);
  main.querySelectorAll(".canvas").forEach((it) => (it.scrollLeft = (it.scrollWidth - it.clientWidth) / 2));
  if (matchMedia("(width < 56rem)").matches) {
    main.querySelectorAll("[data-folded-when-narrow]").forEach((details) => (details.open = false));
  }
}

document.querySelectorAll(".masthead [data-complete]").forEach(addCompletion);
enhance();
