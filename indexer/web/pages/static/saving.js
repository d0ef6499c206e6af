// Saving from a page. docs/web.md describes the attributes that a template uses for it.
//
// A change is read from its form at once, so it is bound to the item that was on the screen. Changes
// then go to the server one at a time, in order. Those that wait outlast a reload or a followed link.

import { element, ignoreRefresh, main, parsed, refresh, show } from "./page.js";

const panel = document.querySelector("#saving"), texts = panel.dataset;
const [failures, toast] = panel.children, [toastWhat, toastState, toastUndo] = toast.children;
const dialog = document.querySelector("#sign-in");
const STORED = "unsaved", RETRY_MS = 2000, GATEWAY_ERRORS = [502, 504];

const waiting = JSON.parse(sessionStorage.getItem(STORED) ?? "[]"), undoable = [];
let sending = null, isLeaving = false;

export const isSaving = () => waiting.length > 0;

// A change has an `address`, a `body`, and a sentence that says `what` it does. `revert` is called if
// it is refused. Waiting changes with the same `key` are sent as one, with the fields of both.
export function save(change) {
  toastWhat.textContent = change.what;
  if (change.key && waiting.length > 1 && waiting.at(-1).key === change.key) {
    const earlier = waiting.pop(), later = change;
    const fields = Object.fromEntries(new URLSearchParams(`${earlier.body}&${later.body}`));
    const revert = () => (later.revert?.(), earlier.revert?.());
    change = { ...later, body: String(new URLSearchParams(fields)), what: `${earlier.what}; ${later.what}`, revert };
  }
  waiting.push(change);
  ignoreRefresh();
  showState();
  sending ??= sendAll();
}

// `step` takes back what was just done. Give the result to `forget` if that did not happen after all.
export function remember(step) {
  undoable.push(step);
  toastUndo.hidden = false;
  return step;
}

function forget(step) {
  if (undoable.includes(step)) undoable.splice(undoable.indexOf(step), 1);
  toastUndo.hidden = !undoable.length;
}

export function undo() {
  const step = undoable.at(-1);
  forget(step);
  step?.();
}

function showState(state = waiting.length ? texts.saving : texts.saved) {
  sessionStorage.setItem(STORED, JSON.stringify(waiting));
  toast.hidden = !toastWhat.textContent;
  toastState.textContent = waiting.length > 1 ? `${state} (${waiting.length})` : state;
}

async function sendAll() {
  while (waiting.length) {
    const [change] = waiting;
    const response = await post(change.address, new URLSearchParams(change.body), "manual");
    if (!response || GATEWAY_ERRORS.includes(response.status)) {
      showState(texts.retrying);
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      continue;
    }
    const reason = response.ok || response.type === "opaqueredirect" ? null : await reasonOf(response);
    const finished = waiting.splice(0, response.status === 401 ? Infinity : 1);
    if (reason) finished.forEach((it) => fail(it, reason));
    showState();
  }
  sending = null;
  refresh();
}

function fail(change, reason) {
  const close = element("button", { className: "plain", onclick: () => item.remove() }, texts.close);
  const what = element("b", {}, `${texts.notSaved} ${change.what}`);
  const item = element("div", { className: "toast bad", role: "alert" }, element("p", {}, what, " ", reason), close);
  item.dataset.form = change.form ?? "";
  failures.append(item);
  if (!waiting.length) toastWhat.textContent = "";
  change.revert?.();
}

async function reasonOf(response) {
  const page = await parsed(response);
  return page.querySelector("main [role=alert]")?.textContent.trim() || texts.failed;
}

// Gives null if the server cannot be reached. A sign-in that has expired is renewed on the spot.
async function post(address, body, redirect, what) {
  for (;;) {
    const options = { method: "POST", body, redirect, headers: { "X-In-Place": "1" } };
    const response = await fetch(address, options).catch(() => null);
    if (response?.status !== 401 || !(await signIn(what ? [what] : waiting.map((it) => it.what)))) return response;
  }
}

function signIn(unsaved) {
  if (!dialog) return false;
  const form = dialog.querySelector("form"), wrong = form.querySelector(".notice");
  form.querySelector("ul").replaceChildren(...unsaved.map((what) => element("li", {}, what)));
  form.reset();
  wrong.hidden = true;
  dialog.returnValue = "";
  dialog.showModal();
  form.onsubmit = async (event) => {
    if (event.submitter?.formMethod === "dialog") return;
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form));
    const response = await fetch("/sign-in", { method: "POST", body, redirect: "manual" }).catch(() => null);
    if (response?.type === "opaqueredirect") return dialog.close("signed in");
    wrong.textContent = response ? await reasonOf(response) : texts.offline;
    wrong.hidden = false;
    form.elements.token.select();
  };
  return new Promise((resolve) => (dialog.onclose = () => resolve(Boolean(dialog.returnValue))));
}

// An item with rows is shown from its top, with the focus on the first row that is open.
export function focusOn(item, preventScroll = false) {
  const start = item?.querySelector("[data-row=open]") ?? item?.querySelector("[data-key=enter]");
  if (start && item.getBoundingClientRect().top < 0) item.scrollIntoView();
  (start ?? item)?.focus({ preventScroll: preventScroll || Boolean(start) });
}

export function setDecided(item, outcome) {
  const items = [...item.parentElement.children], at = items.indexOf(item);
  const next = [...items.slice(at + 1), ...items.slice(0, at).reverse()].find((it) => !it.inert);
  Object.assign(item, { inert: true }).dataset.decided = outcome;
  next ? focusOn(next) : item.parentElement.closest("[tabindex]").focus();
}

export function setUndecided(id) {
  const item = document.getElementById(id);
  if (item) delete Object.assign(item, { inert: false }).dataset.decided;
  return item;
}

function saveForm(form, button) {
  const { what, undo: reversal, outcome } = { ...form.dataset, ...button?.dataset };
  const body = new URLSearchParams(new FormData(form, button)), address = form.getAttribute("action");
  const field = form.querySelector(".completing input"), typed = field?.value;
  if (field?.dataset.address) body.set(field.name, field.dataset.address);
  const item = outcome === undefined ? null : (button ?? form).closest("[data-item]");
  const change = { address, body: String(body), what: field ? `${what} ${typed}` : what, form: field?.id };
  const place = document.activeElement;
  let step;
  if (reversal) {
    step = remember(() => {
      new URLSearchParams(reversal).forEach((value, name) => body.set(name, value));
      const back = item && setUndecided(item.id);
      back?.contains(place) ? place.focus() : focusOn(back);
      save({ address, body: String(body), what: `${texts.undone} ${change.what}` });
    });
  }
  change.revert = () => {
    forget(step);
    if (item) setUndecided(item.id);
    if (field && !field.value) field.value = typed;
  };
  if (field) {
    [...failures.children].filter((it) => it.dataset.form === field.id).forEach((it) => it.remove());
    field.value = "";
    delete field.dataset.address;
  }
  if (item) setDecided(item, outcome);
  save(change);
}

// Slow work is sent after the changes that wait. If it fails, the form stays as it was filled in.
async function sendSlowly(form, button) {
  const fields = new FormData(form, button);
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  const label = (button ??= form.querySelector("button")).textContent.trim();
  if (button.disabled) return;
  // A chosen completion is shown by its name and sent by its address.
  const field = form.querySelector("[data-address]");
  if (field) body.set(field.name, field.dataset.address);
  Object.assign(button, { textContent: form.dataset.slow, disabled: true });
  await sending;
  const response = await post(form.getAttribute("action"), body, "follow", label);
  if (response?.ok && response.redirected) location.assign(response.url);
  Object.assign(button, { textContent: label, disabled: Boolean(response?.ok && response.redirected) });
  if (!response?.ok) showError(form, response ? await reasonOf(response) : texts.offline);
  else if (!response.redirected) show(await parsed(response));
  addEventListener("pageshow", () => (button.disabled = false), { once: true });
}

export function showError(form, reason) {
  form.querySelector("[role=alert]")?.remove();
  form.prepend(element("p", { className: "notice bad", role: "alert" }, reason));
  form.firstChild.scrollIntoView({ block: "nearest" });
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented || dialog?.contains(form)) return;
  if (form.method === "get") return void (isLeaving = true);
  if (!("save" in form.dataset || form.dataset.slow || sending)) return;
  event.preventDefault();
  if ("save" in form.dataset) saveForm(form, event.submitter);
  else if (form.dataset.slow) sendSlowly(form, event.submitter);
  else await sending, form.requestSubmit(event.submitter);
});

// The second click of a double click would act on whatever has taken the first one's place.
let wasSaveClicked = false;
function onClick(event) {
  if (event.detail > 1 && wasSaveClicked) return event.preventDefault(), event.stopPropagation();
  wasSaveClicked = Boolean(event.target.closest("[data-save] :is(a, button)"));
  isLeaving = event.target.closest("a:not([data-in-place])")?.origin === location.origin;
}
document.addEventListener("click", onClick, { capture: true });
main.addEventListener("mousedown", (event) => event.detail > 1 && wasSaveClicked && event.preventDefault());

toastUndo.addEventListener("click", undo);
addEventListener("beforeunload", (event) => sending && !isLeaving && event.preventDefault());
addEventListener("pageshow", (event) => event.persisted && waiting.length && location.reload());
// With no sign-in they wait for the next page that has one.
if (waiting.length && "mayWrite" in texts) save(waiting.pop());
else if (waiting.length) (toastWhat.textContent = waiting.at(-1).what), showState(texts.signIn);
