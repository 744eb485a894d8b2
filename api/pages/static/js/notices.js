// Telling what happened: a refusal beside the control that was tapped, and a short word for what was recorded.
import { Refusal } from "./requests.js";

const TOAST_MS = 5000;
let toastTimer;

export async function attempt(control, work) {
  if (control.ariaBusy) return;
  for (const old of document.querySelectorAll("output.refusal")) old.remove();
  control.ariaBusy = "true";
  try {
    await work();
  } catch (fault) {
    if (!(fault instanceof Refusal)) throw fault;
    refuse(control, fault);
  } finally {
    control.ariaBusy = null;
  }
}

function refuse(control, { message, link }) {
  if (!control.isConnected || control.closest("#toast")) return toast(message);
  const note = Object.assign(document.createElement("output"), { className: "refusal", textContent: message });
  note.setAttribute("role", "alert");
  if (link) {
    const anchor = Object.assign(document.createElement("a"), { href: link.url, textContent: link.text });
    anchor.dataset.dialog = "";
    note.append(" ", anchor);
  }
  (control.closest(".row") ?? control).after(note);
  note.scrollIntoView({ block: "nearest" });
}

export function toast(text, control = null) {
  const box = document.querySelector("#toast");
  box.replaceChildren(Object.assign(document.createElement("span"), { textContent: text }));
  if (control) box.appendChild(control.cloneNode(true)).removeAttribute("id");
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), TOAST_MS);
}
