// Showing a newer version of the page in place. What has not changed stays the same element, and so
// keeps its focus, its scroll position and what was typed into it.

export const main = document.querySelector("main");

export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export async function parsed(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// Calls `add` once for each matching element, also for those that a later version brings.
export function enhance(selector, add) {
  const done = new WeakSet();
  function run() {
    for (const it of document.querySelectorAll(selector)) if (!done.has(it)) done.add(it), add(it);
  }
  main.addEventListener("shown", run);
  run();
}

// A form's `id` property is shadowed by a field of that name.
const idOf = (node) => node.getAttribute("id");
const isSame = (a, b) => a.nodeName === b.nodeName && idOf(a) === idOf(b) && (idOf(a) || a.classList[0] === b.classList[0]);

function morph(old, fresh) {
  if (!(old instanceof Element)) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.matches(".completing") && idOf(old.querySelector("input")) === idOf(fresh.querySelector("input"))) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    value === null ? old.removeAttribute(name) : old.setAttribute(name, value);
  }
  let at = old.firstChild;
  function removeUpTo(end) {
    while (at !== end) old.removeChild([at, (at = at.nextSibling)][0]);
  }
  for (const child of [...fresh.childNodes]) {
    let match = at;
    if (child instanceof Element) while (match && !isSame(match, child)) match = match.nextSibling;
    if (match?.nodeType === child.nodeType) {
      removeUpTo(match);
      at = match.nextSibling;
      morph(match, child);
    } else old.insertBefore(child, at);
  }
  removeUpTo(null);
}

// A decided item that the server no longer lists stays, so that nothing slides under the pointer.
function keepDecided(page) {
  for (const item of main.querySelectorAll("[data-decided]")) {
    if (page.getElementById(item.id)) continue;
    let before = item.previousElementSibling;
    while (before && !page.getElementById(before.id)) before = before.previousElementSibling;
    if (before) page.getElementById(before.id).after(item.cloneNode(true));
    else page.getElementById(item.parentElement.id)?.prepend(item.cloneNode(true));
  }
}

export function show(page) {
  const focused = document.activeElement;
  morph(main, page.querySelector("main"));
  morph(document.querySelector(".session"), page.querySelector(".session"));
  if (!focused.isConnected) (document.getElementById(idOf(focused)) ?? main).focus({ preventScroll: true });
  main.dispatchEvent(new Event("shown"));
}

const addressNow = () => location.pathname + location.search;
let shownAddress = addressNow(), followed = null, turn = 0;

export function setAddress(address, how = "replaceState") {
  history[how](null, "", address);
  shownAddress = addressNow();
}

// Loads the page again, or the link that is being followed. Of several calls, the last one shows.
export async function refresh() {
  const mine = ++turn, address = new URL(followed ?? location.href);
  const response = await fetch(address).catch(() => null), page = response && (await parsed(response));
  if (mine !== turn) return;
  if (!page?.querySelector("main") || new URL(response.url).pathname !== location.pathname) {
    if (followed) location.assign(address);
    return;
  }
  if (followed) setAddress(response.url, "pushState");
  else if (!response.ok) return;
  else keepDecided(page), main.dispatchEvent(new CustomEvent("refreshing", { detail: page }));
  followed = main.ariaBusy = null;
  show(page);
}

// What is on its way was rendered before a change that the reader has just made.
export function ignoreRefresh() {
  turn += 1;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  followed = link.href;
  main.ariaBusy = "true";
  refresh();
});

addEventListener("popstate", () => addressNow() !== shownAddress && location.reload());
