// One key for each action. Digits go by their place on the keyboard, since AZERTY needs Shift for them.

export const CHOICE_KEYS = [..."1234567890abcefghijklmqrtvwxz"];

export function onKey(event) {
  const typing = document.querySelector("dialog").open || event.target.matches("input, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const activates = [" ", "Enter"].includes(event.key) && event.target.matches("button, summary");
  const isDigit = /^Digit\d$/.test(event.code);
  const key = isDigit ? event.code.at(-1) : event.key.toLowerCase();
  const button = [...document.querySelectorAll("main button")].find((one) => one.keys?.includes(key));
  if (!button || activates) return;
  event.preventDefault();
  if (!event.repeat) button.click(); // a key held down must not answer unread cases
}

// A clicked button would keep the focus, and take Space and Enter for itself.
export function releaseFocus(event) {
  if (event.detail) event.target.closest("button, summary")?.blur();
}
