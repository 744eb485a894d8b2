// Choosing a file shows what it would record. Nothing is recorded until that is confirmed.
import { attempt } from "./notices.js";
import { write } from "./requests.js";

const LISTED = 200;
const FEW = 20;
const PATIENCE_MS = 300_000;

const counted = (count) => `${count.toLocaleString()} ${count === 1 ? "entry" : "entries"}`;

for (const form of document.querySelectorAll("[data-import]")) {
  const [chooser, status, preview, question] = ["[type=file]", "[data-status]", "[data-preview]", "[data-question]"].map(
    (selector) => form.querySelector(selector),
  );
  const done = form.querySelector("[data-done]");
  let newest = 0;

  function send(more) {
    const query = new URLSearchParams([...new FormData(form), ...Object.entries(more)]);
    return write(`${form.dataset.import}?${query}`, chooser.files[0], { patience: PATIENCE_MS });
  }

  async function tryOut() {
    const mine = ++newest;
    chooser.ariaBusy = null; // a newer choice does not wait for an older one
    [preview.hidden, status.textContent] = [true, "Reading the file…"];
    try {
      const { entries, skipped } = await send({ dry_run: true });
      if (mine !== newest) return;
      const events = entries.flatMap((entry) => entry.events);
      list(form, "players", events.filter((event) => event.type === "player.added").map((event) => event.name));
      list(form, "breaches", entries.flatMap(breaches));
      list(form, "skipped", reasons(skipped));
      list(form, "entries", entries.map((entry) => (entry.note ? `${entry.text} (${entry.note})` : entry.text)));
      status.textContent = entries.length ? `This would record ${counted(entries.length)}.` : "There is nothing new in it.";
      preview.querySelector("button").hidden = !entries.length;
      preview.hidden = false;
    } catch (refusal) {
      if (mine !== newest) return;
      status.textContent = "";
      if (refusal.problem?.code !== "ambiguous_date" || !question.hidden) throw refusal;
      question.hidden = false;
    }
  }

  form.addEventListener("change", ({ target }) => {
    if (done) done.hidden = true;
    if (target === chooser) {
      question.hidden = true;
      for (const answer of question.querySelectorAll("input")) answer.checked = false;
    }
    if (chooser.files.length) attempt(chooser, tryOut);
    else [preview.hidden, status.textContent] = [true, ""];
  });

  form.addEventListener("submit", (submit) => {
    submit.preventDefault();
    attempt(preview.querySelector("button"), async () => {
      const { entries } = await send({});
      form.reset();
      if (done) done.hidden = false;
      [preview.hidden, question.hidden, status.textContent] = [true, true, `Recorded ${counted(entries.length)}.`];
    });
  });
}

function breaches(entry) {
  return entry.events.flatMap((event) => {
    if (event.type === "token.compared") return event.stated === event.held ? [] : [entry.text];
    return (event.breaches ?? []).map((breach) => (event.session ? `Session ${event.session}: ` : "") + breach.text);
  });
}

// A sheet that is kept all year has hundreds of old rows, among which one that needs a look would be lost.
function reasons(skipped) {
  const fresh = skipped.filter((each) => !each.reason.startsWith("Already imported"));
  const [shown, old] = [skipped.length - fresh.length > FEW ? fresh : skipped, skipped.length - fresh.length];
  const lines = shown.map((each) => `${each.place}: ${each.reason}`);
  return old > FEW ? [`${old.toLocaleString()} that were already imported.`, ...lines] : lines;
}

function list(form, name, lines) {
  const box = form.querySelector(`[data-list=${name}]`);
  const shown = lines.length > LISTED ? [...lines.slice(0, LISTED), `…and ${lines.length - LISTED} more`] : lines;
  box.hidden = !lines.length;
  box.querySelector("ul").replaceChildren(...shown.map((line) => Object.assign(document.createElement("li"), { textContent: line })));
}
