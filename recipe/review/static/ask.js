// A dialog that asks for a value, shows how it is read, and stays open until the server has saved it.
import { closeDialog, fill, form, h, openDialog } from "./dom.js";
import { GLANCE_MS } from "./keys.js";
import { unit, value } from "./names.js";
import { call, explain } from "./server.js";
import { namesOf, state } from "./state.js";
import { t } from "./words.js";

// `about()` gives the recipe, person_id and name. Each of `choices` is a text and what it saves.
export function ask({ title, about, choices = [], extra, begun = "", save }) {
  const { recipe, name } = about();
  const { typed } = namesOf(recipe)[name];
  const reply = h("p.reply", { role: "alert" });
  const input = h("input", { required: true, maxLength: 100, ariaLabel: title, value: begun, oninput: preview });
  const day = state.info.date_order === "dmy" ? "25/03/2021" : "03/25/2021";
  let isSaving = false;

  async function preview() {
    const text = input.value.trim();
    const isCurrent = () => text === input.value.trim() && !isSaving && !reply.querySelector(".problem");
    fill(reply);
    try {
      const read = text && (await call("read", { ...about(), value: text }));
      if (read && isCurrent()) fill(reply, t.readAs, h("b", value(recipe, name, read)));
    } catch (error) {
      if (isCurrent()) fill(reply, h("span.soft", error.message));
    }
  }

  async function send(answer) {
    if (isSaving) return;
    isSaving = true;
    try {
      await save(answer);
      closeDialog();
    } catch (error) {
      fill(reply, h("span.problem", h("b", t.notSaved), " ", explain(error)));
    }
    isSaving = false;
  }

  const buttons = choices.map(([text, answer]) => h("button.choice", { disabled: true, onclick: () => send(answer) }, text));
  const field = typed && form(() => send(input.value.trim()), extra, input, h("b", unit(recipe, name)), h("button.main", t.save));
  const dialog = openDialog(
    h("div.row", h("h2", title), typed && h("span.soft", t.format[typed](day))),
    field,
    reply,
    h("div.row", buttons, h("button.quiet.push", { onclick: closeDialog }, t.cancel)),
  );
  setTimeout(() => buttons.forEach((button) => (button.disabled = false)), GLANCE_MS);
  dialog.tabIndex = -1;
  (typed ? input : dialog).focus();
  if (begun) preview();
}
