// The frame: who is reviewing, in which language, and on which tab.
import { fill, form, h, openDialog } from "./dom.js";
import { onKey, releaseFocus } from "./keys.js";
import { patientView } from "./patient.js";
import { queueView } from "./queue.js";
import { call, me, warn } from "./server.js";
import { language, speak, t } from "./words.js";

const BLIND = ["score", "agree"];
let info, person;
let tab = "score";

function draw() {
  warn(null);
  const title = h("span.title", h("b", info.recipe), " ", h("span.soft", info.site));
  const switcher = h("button.quiet", { onclick: switchLanguage }, t.other);
  const account = me.name && [
    h("button.quiet", { onclick: () => rename(null), title: t.changeName }, me.name),
    h("button.quiet", { onclick: () => invite().catch((error) => warn(t.notLoaded, error)) }, t.invite),
  ];
  fill(document.querySelector("header"), title, me.name && tabs(), h("span.push", account, switcher));
  fill(document.querySelector("main"), view());
  if (!me.name || (tab === "patient" && !person)) document.querySelector("main input").focus();
}

function view() {
  if (!me.name) return welcome();
  return tab === "patient" ? patientView(info, person, openPatient) : queueView(info, tab, openPatient);
}

function tabs() {
  const names = ["score", "train", "agree", info.synonyms && "synonyms", !BLIND.includes(tab) && "patient"];
  const one = (name) => h("button", { name, ariaCurrent: String(name === tab), onclick: () => open(name) }, t.tabs[name]);
  return h("nav", names.filter(Boolean).map(one));
}

function open(name) {
  tab = name;
  draw();
}

function openPatient(id) {
  person = id;
  open("patient");
}

function welcome() {
  const input = h("input", { required: true, maxLength: 80, placeholder: t.yourName, ariaLabel: t.yourName });
  const entry = form(() => rename(input.value.trim()), input, h("button.main", t.start));
  return h("section.card.welcome", h("h1", t.welcome), h("p.soft", t.intro), entry);
}

function rename(name) {
  me.name = name;
  localStorage.setItem("reviewer", name ?? "");
  open("score");
}

function switchLanguage() {
  speak(language === "fr" ? "en" : "fr");
  localStorage.setItem("language", language);
  draw();
}

async function invite() {
  const link = h("input", { readOnly: true, value: await call("link"), ariaLabel: t.invite });
  const close = h("button", { onclick: () => dialog.close() }, t.close);
  const dialog = openDialog(h("h2", t.invite), h("p.soft", t.inviteHelp), form(() => dialog.close(), link, close));
  link.select();
}

async function start() {
  info = await call("info");
  speak(localStorage.getItem("language") ?? info.language);
  addEventListener("keydown", onKey);
  addEventListener("click", releaseFocus);
  draw();
}

if (location.search) {
  localStorage.clear(); // a new link may be a new person
  localStorage.setItem("token", new URLSearchParams(location.search).get("token"));
  location.replace("/"); // drops the spent token from the address bar and the Back button
} else {
  start().catch((error) => warn(t.notLoaded, error));
}
