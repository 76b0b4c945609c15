// One key for each action. Digits go by their place on the keyboard, since AZERTY needs Shift for them.
import { closeDialog } from "./dom.js";

export const CHOICE_KEYS = [..."1234567890abcefghijklmqrtvwxz"];

// Nobody reads a case in less. A key or a click that comes sooner was meant for what was there before.
export const GLANCE_MS = 450;

export function onKey(event) {
  const inDialog = document.querySelector("dialog").open;
  if (inDialog && event.key === "Escape") closeDialog();
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (inDialog || event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const activates = [" ", "Enter"].includes(event.key) && event.target.matches("button, summary");
  const isDigit = /^Digit\d$/.test(event.code);
  const key = isDigit ? event.code.at(-1) : event.key.toLowerCase();
  const button = [...document.querySelectorAll("main button")].find((one) => one.keys?.includes(key));
  if (!button || activates) return;
  event.preventDefault();
  if (!event.repeat) button.click(); // a key held down must not answer unread cases
}

// The second click of a double one lands on whatever the first has put under the pointer.
export function dropSecondClick(event) {
  if (event.detail > 1 && event.target.closest("button:not(.step)")) {
    event.stopPropagation();
    event.preventDefault();
  }
}

// A clicked button would keep the focus, and take Space and Enter for itself.
export function releaseFocus(event) {
  if (event.detail) event.target.closest("button, summary")?.blur();
}
