// Passages and whole notes. The server has cut them at the highlights.
import { h } from "./dom.js";
import { call } from "./server.js";
import { date, t } from "./words.js";

const MOST_HIGHLIGHTS = 200;
const [CONTEXT, OPENING] = [280, 1400]; // a little less than the server sends
const title = (note) => (note.note_date ? t.noteOf(date(note.note_date)) : t.undated);

export function passages(all) {
  const marked = all.some((one) => one.mention);
  const block = (one) =>
    h("blockquote.passage", one.note_id && h("p.soft", title(one)), h("div.text", quote(one, marked ? CONTEXT : OPENING)));
  const lead = marked ? all.length > 2 && t.passageCount(all.length) : t.noPassage;
  return [lead && h("p.soft", lead), all.map(block)];
}

// Ends on whole words: half of a date or a number would read as another.
export function quote({ before, mention, after }, room) {
  const left = before.length > room ? before.slice(-room).replace(/^\S*\s?/, "… ") : before;
  const right = after.length > room ? after.slice(0, room).replace(/\s?\S*$/, " …") : after;
  return [left, mention && h("mark", mention), right];
}

export async function wholeNotes(person_id, marked) {
  const spans = marked.slice(0, MOST_HIGHLIGHTS).map(({ note_id, start, end }) => ({ note_id, start, end }));
  const notes = await call("notes", { person_id, spans });
  const anyCited = notes.some((note) => note.parts.length > 1);
  return notes.map((note) => {
    const cited = note.parts.length > 1;
    const open = cited || !anyCited;
    const text = h("div.text", note.parts.map((part, index) => (index % 2 ? h("mark", part) : part)));
    return h(cited ? "details.note.cited" : "details.note", { open }, h("summary.soft", title(note)), text);
  });
}

export function showHighlight(element, block = "center") {
  element.querySelector("mark")?.scrollIntoView({ block });
}
