// One case at a time. The page moves on only once the server has saved the answer.
import { ask } from "./ask.js";
import { addDate } from "./corrections.js";
import { fill, h } from "./dom.js";
import { CHOICE_KEYS } from "./keys.js";
import { passages, showHighlight, wholeNotes } from "./notes.js";
import { sidePanel } from "./scores.js";
import { call, warn } from "./server.js";
import { date, label, number, t, value } from "./words.js";

const POLL_MS = 1000;
const INITIALS = { yes: ["y", "o"], no: ["n"] };

const button = (kind, keys, cap, text, onclick) => h(`button.${kind}`, { keys, onclick }, h("kbd", cap), text);

export function queueView(info, queue, openPatient) {
  const card = h("section.card.item");
  const panel = sidePanel(queue);
  const status = h("span.push.saved", { role: "status" });
  const undoButton = () => button("quiet", ["arrowleft", "u"], "←", t.undo, () => alone(t.notSaved, undo));

  // Keys pressed meanwhile are dropped: they would answer a case that is not on screen yet.
  async function alone(failure, action) {
    if (card.ariaBusy === "true") return;
    card.ariaBusy = "true";
    warn(null);
    try {
      await action();
    } catch (error) {
      fill(status);
      if (card.isConnected) warn(failure, error);
    }
    card.ariaBusy = "false";
  }

  async function advance() {
    try {
      show(await call("next", { queue }));
    } catch (error) {
      fill(card, h("div.message", h("h1", t.notLoaded), h("p", error.message)));
    }
  }

  async function save(item, answer) {
    await call("answer", { queue, id: item.id, value: answer });
    await advance();
    fill(status, answer === null ? t.skipped : `✓ ${t.saved} · ${value(answer)}`);
  }

  async function undo() {
    const item = await call("undo", { queue });
    if (item) show(item);
    fill(status, item ? t.undone : t.nothingToUndo);
  }

  function show(item) {
    panel.refresh();
    card.dataset.item = item?.id ?? "";
    if (item?.loading) {
      fill(card, h("div.message", h("h1", t.learning), h("p.soft", t.learningHelp)));
      setTimeout(() => card.isConnected && advance(), POLL_MS);
    } else if (item) {
      showItem(item);
    } else {
      const why = h("p.soft", queue === "agree" ? t.noColleague : t.thanks);
      fill(card, h("div.message", h("h1", t.finished), why), h("div.row", undoButton(), status));
    }
  }

  function showItem(item) {
    const reading = h("div.reading", { tabIndex: -1 }, passages(item.passages));
    const answer = (chosen) => () => alone(t.notSaved, () => save(item, chosen));
    const choices = item.choices.map((choice, index) => {
      const key = item.typed === "number" ? "n" : CHOICE_KEYS[index]; // digits then begin the number
      return button("choice", [key].concat(INITIALS[choice] ?? []), key?.toUpperCase(), value(choice), answer(choice));
    });
    const type = (begun) => () =>
      alone(t.notSaved, () => ask(info, { title: label(item.name), typed: item.typed, begun, save: (typed) => save(item, typed) }));
    if (item.typed) choices.push(button("choice", ["enter"], t.enter, t.type[item.typed], type("")));
    const digits = item.typed === "number" && [..."0123456789"].map((key) => h("button", { hidden: true, keys: [key], onclick: type(key) }));
    const missed = () => addDate(info, item.person_id, item.name, () => fill(status, `✓ ${t.saved}`));
    fill(
      card,
      h("div", heading(info, item)),
      item.suggestion && h("p.suggestion", t.programSays, h("b", value(item.suggestion)), item.inferred && ` (${t.inferred})`),
      item.known && h("p.suggestion", t.tableSays, h("b", value(item.known))),
      reading,
      h("div.row.choices", choices, digits, status),
      h(
        "div.row",
        undoButton(),
        button("quiet", ["arrowright", "s"], "→", t.skip, answer(null)),
        item.person_id && notesButton(item, reading),
        info.dates && button("quiet", ["d"], "D", t.addDate, missed),
        queue === "train" && button("quiet", ["p"], "P", t.openPatient, () => openPatient(item.person_id)),
      ),
    );
    reading.focus(); // so that the arrow keys scroll it
  }

  alone(t.notLoaded, advance);
  return [card, panel.element];
}

function heading(info, item) {
  if (item.term) {
    const question = t.isSynonym(h("b", item.term), h("b", item.synonym_of));
    return [h("h1", question), h("p.soft", t.seen(number(item.mentions), number(item.patients)))];
  }
  const name = h("b", label(item.name));
  const aboutDate = item.candidate?.length > 7 ? t.isDate : t.isPeriod;
  const aboutPatient = item.choices.includes("met") ? t.isMet : t.whichValue;
  const question = item.candidate ? aboutDate(name, h("b", date(item.candidate))) : aboutPatient(name);
  const description = item.description && h("p", item.description);
  // With the number, a blind reviewer could look the program's answer up.
  return [item.queue === "train" && h("p.soft", `${t.patient} ${item.person_id}`), h("h1", question), description];
}

function notesButton(item, reading) {
  let whole = false;
  async function toggle() {
    try {
      const content = whole ? passages(item.passages) : await wholeNotes(item.person_id, item.passages);
      fill(reading, content);
      whole = !whole;
      element.lastChild.data = whole ? t.passages : t.wholeNotes;
      showHighlight(reading);
    } catch (error) {
      warn(t.notLoaded, error);
    }
  }
  const element = button("quiet", [" "], t.space, t.wholeNotes, toggle);
  return element;
}
