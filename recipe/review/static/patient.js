// One patient: what the program found, beside the notes that say so.
import { addDate, correct } from "./corrections.js";
import { fill, form, h } from "./dom.js";
import { quote, showHighlight, wholeNotes } from "./notes.js";
import { call, warn } from "./server.js";
import { label, t, value } from "./words.js";

const CONTEXT = 45;

export function patientView(info, person_id, openPatient) {
  const input = h("input", { required: true, placeholder: t.patientId, ariaLabel: t.patientId, value: person_id ?? "" });
  const results = h("div");
  const record = h("section.card.record", h("h2", t.notes));
  const dates = info.dates;
  const failed = (error) => warn(t.notLoaded, error);

  async function showNotes(passages) {
    fill(record, h("h2", t.notes), await wholeNotes(person_id, passages));
    showHighlight(record);
  }

  async function load() {
    const findings = await call("patient", { person_id });
    if (dates) findings.sort((one, other) => String(one.value).localeCompare(other.value));
    findings.sort((one, other) => !(one.value ?? one.correction) - !(other.value ?? other.correction));
    const head = h("thead", h("tr", [...(t.headings[info.column] ?? t.headings.other), t.evidence, ""].map((text) => h("th", text))));
    fill(
      results,
      h("table", head, h("tbody", findings.map(row))),
      dates && h("button", { keys: ["d"], onclick: () => addDate(info, person_id, null, reload) }, h("kbd", "D"), t.addDate),
    );
    await showNotes(findings.map((finding) => finding.passage).filter(Boolean));
  }
  const reload = () => load().catch(failed);

  function row(finding) {
    const { passage } = finding;
    const onclick = () => {
      for (const other of element.parentNode.children) other.ariaCurrent = String(other === element);
      showNotes([passage]).catch(failed);
    };
    const element = h(
      "tr",
      h("th", { title: info.names[finding.name]?.description ?? "" }, label(finding.name)),
      h("td.value", verdict(finding, dates), remark(finding)),
      h("td", passage ? h("button.quote", { onclick }, quote(passage, CONTEXT)) : finding.source === "table" && h("span.soft", t.fromTables)),
      h("td", h("button.quiet", { onclick: () => correct(info, person_id, finding, reload) }, t.correct)),
    );
    return element;
  }

  if (person_id) reload();
  const search = form(() => openPatient(input.value.trim()), input, h("button", t.open));
  return [h("section.card.findings", h("h1", `${t.patient} ${person_id ?? ""}`), search, results), record];
}

// The passage may imply the value, or give another than the table's.
function remark({ inferred, contradiction }) {
  if (contradiction) return h("p.problem", t.notesSay, value(contradiction), inferred && ` (${t.inferred})`);
  return inferred && h("p.soft", t.inferred);
}

// On a date, a correction is yes or no. On anything else, it is the right value.
function verdict({ value: found, correction, source }, dates) {
  const shown = found ? value(found) : "–";
  if (!correction) return shown;
  if (correction === (dates ? "yes" : found)) return [shown, h("p.saved", source === "review" ? t.added : t.checked.yes)];
  return [found && h("s", shown), dates ? h("p.problem", t.checked.no) : h("p.saved", t.corrected, value(correction))];
}
