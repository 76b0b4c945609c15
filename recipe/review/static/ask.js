// A dialog that asks for a value, and stays open until the server has saved it.
import { fill, form, h, openDialog } from "./dom.js";
import { t, value } from "./words.js";

export function ask(info, { title, typed, choices = [], extra, begun = "", save }) {
  const problem = h("p.problem", { role: "alert" });
  const input = h("input", { required: true, maxLength: 100, ariaLabel: title, autofocus: true, value: begun });
  const day = info.date_order === "dmy" ? "25/03/2021" : "03/25/2021";
  let saving = false;
  async function send(answer) {
    if (saving) return;
    saving = true;
    try {
      await save(answer);
      dialog.close();
    } catch (error) {
      fill(problem, h("b", t.notSaved), " ", error.message);
    }
    saving = false;
  }
  const choice = (one) => h("button.choice", { onclick: () => send(one) }, one === null ? t.wrongDate : value(one));
  const dialog = openDialog(
    h("h2", title),
    extra,
    typed && [form(() => send(input.value.trim()), input, h("button.main", t.save)), h("p.soft", t.format[typed](day))],
    problem,
    h("div.row", choices.map(choice), h("button.quiet.push", { onclick: () => dialog.close() }, t.cancel)),
  );
}
