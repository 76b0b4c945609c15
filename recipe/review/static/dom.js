// Builds elements. A string always becomes a text node, whatever markup it holds.

export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (content[0]?.constructor === Object) Object.assign(element, content.shift());
  return fill(element, content);
}

export function fill(element, ...content) {
  element.replaceChildren(...content.flat(Infinity).filter(Boolean));
  return element;
}

export function form(submit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form.row", { onsubmit, autocomplete: "off" }, content);
}

export function keyButton(kind, keys, cap, text, onclick) {
  return h(`button.${kind}`, { keys, onclick }, h("kbd", cap), text);
}

export function table(headings, rows) {
  return h("table", h("thead", h("tr", headings.map((text) => h("th", text)))), h("tbody", rows));
}

// It takes its room under the page and covers nothing, so she can go on reading and scrolling.
export function openDialog(...content) {
  const dialog = fill(document.querySelector("dialog"), content);
  dialog.close();
  dialog.show();
  return dialog;
}

export function closeDialog() {
  fill(document.querySelector("dialog")).close();
}
