// The page's language. `t` has everything that it says.
import { en } from "./words-en.js";
import { fr } from "./words-fr.js";

export let t = en;
export let language = "en";

export function speak(chosen) {
  [t, language] = chosen === "fr" ? [fr, "fr"] : [en, "en"];
  document.documentElement.lang = language;
  document.title = t.review;
}

export const number = (value, options) => value.toLocaleString(language, options);
export const percent = (share) => number(share, { style: "percent" });
export const moment = (iso) => new Date(iso).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

// The month is spelled out, so that 03/04 cannot be misread.
export function date(iso) {
  if (iso.length < 7) return iso;
  const day = iso.length > 7 ? "numeric" : undefined;
  return new Date(iso.slice(0, 10)).toLocaleDateString(language, { year: "numeric", month: "long", day, timeZone: "UTC" });
}
