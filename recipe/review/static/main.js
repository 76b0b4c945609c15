// The frame: who is reviewing, in which language, and on which tab.
import { closeDialog, fill, form, h, openDialog } from "./dom.js";
import { dropSecondClick, onKey, releaseFocus } from "./keys.js";
import { recipeLabel } from "./names.js";
import { patientView } from "./patient.js";
import { queueView } from "./queue.js";
import { rosterView } from "./roster.js";
import { watchRuns } from "./runs.js";
import { call, notLoaded, warn } from "./server.js";
import { go, place, signAs, state } from "./state.js";
import { language, speak, t } from "./words.js";

function draw() {
  warn(null);
  closeDialog();
  const { info, reviewer } = state;
  const title = h("span.title", h("b", info.title), " ", h("span.soft", info.site));
  const switcher = h("button.quiet", { onclick: switchLanguage }, t.other);
  const account = reviewer && [
    h("button.quiet.reviewer", { onclick: () => signOut().catch(notLoaded), title: t.changeName }, reviewer),
    h("button.quiet", { onclick: () => invite().catch(notLoaded) }, t.invite),
  ];
  fill(document.querySelector("header"), title, reviewer && tabs(), h("span.push", account, switcher));
  fill(document.querySelector("main"), view());
  if (!reviewer) document.querySelector("main input").focus();
  watchRuns();
}

function view() {
  const { tab, person } = place();
  if (!state.reviewer) return welcome();
  if (tab !== "patients") return queueView(tab);
  return person ? patientView(person) : rosterView();
}

function tabs() {
  const { tab, recipe } = place();
  const recipes = Object.keys(state.info.recipes);
  const queues = recipe ? ["score", "train", "agree", state.info.recipes[recipe].synonyms && "synonyms"] : [];
  const one = (name) => h("button", { name, ariaCurrent: String(name === tab), onclick: () => go({ tab: name }) }, t.tabs[name]);
  const option = (name) => h("option", { value: name, selected: name === recipe }, recipeLabel(name));
  const onchange = (event) => go({ recipe: event.target.value, tab: tab === "synonyms" ? "score" : tab });
  const chooser = recipes.length > 1 && tab !== "patients" && h("select", { onchange, ariaLabel: t.recipe }, recipes.map(option));
  return h("nav", [...queues, "patients"].filter(Boolean).map(one), chooser);
}

function welcome() {
  const input = h("input", { required: true, maxLength: 80, placeholder: t.yourName, ariaLabel: t.yourName });
  const signIn = (name) => sign(name).catch(notLoaded);
  const known = state.info.reviewers.map((name) => h("button", { onclick: () => signIn(name) }, name));
  return h(
    "section.card.welcome",
    h("h1", t.welcome),
    h("p.soft", t.intro),
    known.length > 0 && [h("h2", t.knownNames), h("div.row.known", known)],
    form(() => signIn(input.value), input, h("button.main", t.start)),
  );
}

async function sign(typed) {
  signAs(await call("sign", { reviewer: typed }));
  draw();
}

async function signOut() {
  state.info = await call("info");
  signAs(null);
  draw();
}

function switchLanguage() {
  speak(language === "fr" ? "en" : "fr");
  sessionStorage.setItem("language", language);
  draw();
}

async function invite() {
  const link = h("input", { readOnly: true, value: await call("link"), ariaLabel: t.invite });
  openDialog(h("h2", t.invite), h("p.soft", t.inviteHelp), form(closeDialog, link, h("button", t.close)));
  link.select();
}

async function start() {
  state.info = await call("info");
  state.redraw = draw;
  speak(sessionStorage.getItem("language") ?? state.info.language);
  addEventListener("keydown", onKey);
  addEventListener("click", dropSecondClick, { capture: true });
  addEventListener("click", releaseFocus);
  addEventListener("popstate", draw);
  draw();
}

speak(navigator.language.slice(0, 2)); // until the server tells the site's
if (location.search) {
  sessionStorage.clear(); // a new link may be a new person
  localStorage.setItem("token", new URLSearchParams(location.search).get("token"));
  location.replace("/"); // drops the spent token from the address bar and the Back button
} else {
  start().catch(notLoaded);
}
