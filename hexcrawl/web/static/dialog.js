// The page's one dialog.

import { ask } from "./api.js";
import { byId, button, fill, h, say } from "./dom.js";

/**
 * Open the dialog with some content. Each of `actions` is a button's label and what it does, and the
 * first is Enter's. The dialog closes once an action succeeds, and otherwise shows the error.
 */
export function openDialog(title, content, actions, { cancel = "Cancel", problem = null } = {}) {
  const dialog = byId("dialog");
  const trouble = h("p", { class: "problem", role: "alert" });
  const buttons = Object.keys(actions).map((label, index) =>
    h("button", { class: !index && "primary" }, label),
  );

  async function act(event) {
    event.preventDefault();
    if (form.ariaBusy) return;
    const [pressed, label] = [event.submitter, event.submitter.textContent];
    form.ariaBusy = "true";
    pressed.textContent = "Working…";
    try {
      await actions[label](Object.fromEntries(new FormData(form)));
      if (form.isConnected) dialog.close(); // unless the action has opened the next dialog
    } catch (error) {
      say(trouble, error.message);
    }
    form.ariaBusy = null;
    pressed.textContent = label;
  }

  const foot = h(
    "div",
    { class: "row actions" },
    button(cancel, () => dialog.close()),
    buttons,
  );
  const form = h("form", { onsubmit: act }, h("h2", { id: "dialog-title" }, title), trouble, content, foot);
  say(trouble, problem);
  fill(dialog, form);
  if (!dialog.open) dialog.showModal();
  form.querySelector("[autofocus]")?.focus();
}

/** Open the dialog at once, and fill it with what `show` makes of a slow answer. Closing calls that off. */
export async function openWaiting(title, meanwhile, path, options, show) {
  const wanted = new AbortController();
  const holder = h("div", { class: "found" }, h("p", { class: "muted rolling" }, meanwhile));
  openDialog(title, holder, {}, { cancel: "Close" });
  byId("dialog").addEventListener("close", () => wanted.abort(), { once: true });
  try {
    fill(holder, show(await ask(path, { ...options, signal: wanted.signal })));
  } catch (error) {
    fill(holder, h("p", { class: "problem", role: "alert" }, error.message));
  }
}
