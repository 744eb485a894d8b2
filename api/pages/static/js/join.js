// Trading the key in the address for a cookie. The key leaves the address and the history at once.
import { attempt } from "./notices.js";
import { write } from "./requests.js";

const form = document.querySelector("#join-form");
const choice = document.querySelector("#two-seats");

async function join(key, switching = false) {
  const reply = await write(location.pathname + location.search, { key, switch: switching });
  if (!reply.held) return location.replace(reply.go);
  for (const seat of ["held", "offered"]) {
    for (const name of choice.querySelectorAll(`[data-${seat}]`)) name.textContent = reply[seat];
  }
  choice.querySelector("#stay").href = reply.go;
  choice.querySelector("#switch").onclick = ({ currentTarget }) => attempt(currentTarget, () => join(key, true));
  [form.hidden, choice.hidden] = [true, false];
}

function fromAddress() {
  const key = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  if (key) attempt(form.querySelector("button"), () => join(key));
}

form.addEventListener("submit", (submit) => {
  submit.preventDefault();
  attempt(form.querySelector("button"), () => join(form.elements.key.value.split("#").at(-1).trim()));
});
addEventListener("hashchange", fromAddress);
fromAddress();
