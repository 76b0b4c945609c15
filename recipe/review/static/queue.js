// One case at a time. The page moves on only once the server has saved the answer.
import { ask } from "./ask.js";
import { addDate, undoLast } from "./corrections.js";
import { fill, h, keyButton } from "./dom.js";
import { CHOICE_KEYS, GLANCE_MS } from "./keys.js";
import { label, value } from "./names.js";
import { passages, showHighlight, wholeNotes } from "./notes.js";
import { question } from "./question.js";
import { watchRuns } from "./runs.js";
import { sidePanel } from "./scores.js";
import { call, explain, notLoaded, warn } from "./server.js";
import { go, place } from "./state.js";
import { number, t } from "./words.js";

const POLL_MS = 1000;
const INITIALS = { yes: ["y", "o"], no: ["n"] };

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function queueView(queue) {
  const { recipe } = place();
  const card = h("section.card.item");
  const panel = sidePanel(queue);
  const status = h("span.push.saved", { role: "status" });
  let earlier = []; // the cases that she has met, the latest first
  let stepsBack = 0;
  let looking = Promise.resolve();

  // Keys pressed meanwhile, or just after, are dropped: they would answer a case that she has not read.
  async function alone(failure, action) {
    if (card.ariaBusy === "true") return;
    card.ariaBusy = "true";
    warn(null);
    try {
      await action();
      await pause(GLANCE_MS);
    } catch (error) {
      fill(status);
      if (card.isConnected) warn(failure, error);
    }
    card.ariaBusy = "false";
  }

  async function load() {
    try {
      show(await (stepsBack ? call("item", { queue, id: earlier[stepsBack - 1] }) : call("next_item", { queue })));
    } catch (error) {
      fill(card, h("div.message", h("h1", t.notLoaded), h("p", explain(error))), h("div.row", moves(null), status));
    }
  }

  async function save(item, answer) {
    const read = await call("answer", { queue, id: item.id, value: answer });
    stepsBack = Math.max(stepsBack - 1, 0);
    await load();
    watchRuns();
    fill(status, read === null ? t.skipped : `✓ ${t.saved} · ${value(recipe, item.name, read)}`);
  }

  // Looking changes nothing, so no such key is dropped: each waits for the one before it.
  function look(steps) {
    looking = looking.then(async () => {
      if (!stepsBack) earlier = steps > 0 ? await call("history", { queue }) : [];
      if (stepsBack + steps > earlier.length) return fill(status, t.nothingEarlier);
      stepsBack = Math.max(stepsBack + steps, 0);
      fill(status);
      await load();
    });
    looking = looking.catch(notLoaded);
    const mine = looking;
    card.ariaBusy = "true";
    mine.then(() => pause(GLANCE_MS)).then(() => mine === looking && (card.ariaBusy = "false"));
  }

  async function undo() {
    const told = await undoLast();
    stepsBack = 0;
    await load();
    fill(status, told);
  }

  function moves(item) {
    const skip = () => alone(t.notSaved, () => save(item, null));
    return [
      keyButton("quiet.step", ["arrowleft"], "←", t.back, () => look(1)),
      stepsBack > 0 && keyButton("quiet.step", ["arrowright"], "→", t.forward, () => look(-1)),
      item && !stepsBack && keyButton("quiet", ["arrowright", "s"], "→", t.skip, skip),
      keyButton("quiet", ["u"], "U", t.undo, () => alone(t.notSaved, undo)),
    ];
  }

  function show(item) {
    panel.refresh();
    card.dataset.item = item?.id ?? "";
    if (item?.loading) {
      fill(card, h("div.message", h("h1", t.learning), h("p.soft", t.learningHelp)));
      setTimeout(() => card.isConnected && load(), POLL_MS);
    } else if (item) {
      showItem(item);
    } else {
      const why = h("p.soft", queue === "agree" ? t.noColleague : t.thanks);
      fill(card, h("div.message", h("h1", t.finished), why), h("div.row", moves(null), status));
    }
  }

  function choices(item) {
    const buttons = item.choices.map((choice, index) => {
      const key = item.typed === "number" ? "n" : CHOICE_KEYS[index]; // digits then begin the number
      const answer = () => alone(t.notSaved, () => save(item, choice));
      const button = keyButton("choice", [key].concat(INITIALS[choice] ?? []), key?.toUpperCase(), value(recipe, item.name, choice), answer);
      button.ariaPressed = String(choice === item.answer);
      return button;
    });
    if (!item.typed) return buttons;
    const about = () => ({ recipe, person_id: item.person_id, name: item.name });
    async function saveTyped(typed) {
      await save(item, typed);
      alone(t.notLoaded, async () => {});
    }
    const type = (begun) => () => card.ariaBusy === "true" || ask({ title: label(recipe, item.name), about, begun, save: saveTyped });
    const starts = item.typed === "number" ? [..."0123456789.,"] : [];
    return [
      buttons,
      keyButton("choice", ["enter"], t.enter, t.type[item.typed], type("")),
      starts.map((key) => h("button", { hidden: true, keys: [key], onclick: type(key) })),
    ];
  }

  function showItem(item) {
    const reading = h("div.reading", { tabIndex: -1 }, item.passages.length > 0 && passages(item.passages));
    const missed = () => addDate(recipe, item.person_id, item.name, () => fill(status, `✓ ${t.saved}`));
    const openPatient = () => go({ tab: "patients", person: item.person_id });
    fill(
      card,
      stepsBack > 0 && h("p.notice", t.lookingBack(number(stepsBack))),
      question(recipe, item),
      reading,
      h("div.row.choices", choices(item), status),
      h(
        "div.row.moves",
        moves(item),
        item.person_id && notesButton(item, reading),
        item.candidate && keyButton("quiet", ["d"], "D", t.addDate, missed),
        queue === "train" && keyButton("quiet", ["p"], "P", t.openPatient, openPatient),
      ),
    );
    if (!document.querySelector("dialog").open) reading.focus(); // so that the arrow keys scroll it
    showHighlight(reading, "nearest");
  }

  alone(t.notLoaded, load);
  return [card, panel.element];
}

function notesButton(item, reading) {
  let whole = false;
  async function toggle() {
    fill(reading, whole ? passages(item.passages) : await wholeNotes(item.person_id, item.passages));
    whole = !whole;
    element.lastChild.data = whole ? t.passages : t.wholeNotes;
    showHighlight(reading);
  }
  const element = keyButton("quiet.step", [" "], t.space, t.wholeNotes, () => toggle().catch(notLoaded));
  return element;
}
