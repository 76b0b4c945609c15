// A recipe's names, descriptions and values, in her language.
import { namesOf, state } from "./state.js";
import { date, language, number, t } from "./words.js";

const ACRONYMS = ["ER", "PR", "HER2", "ISH", "DCIS", "TNM", "pT", "pN", "pM", "cT", "cN", "cM", "pCR", "HbA1c"];
const SIGNS = { "<=": "≤", ">=": "≥" };

// With no recipe, a column of the study. One that is named like a recipe's question borrows its caption.
function about(recipe, name) {
  const borrowed = Object.values(state.info.recipes).find((one) => Object.hasOwn(one.names, name))?.names[name];
  const names = recipe ? namesOf(recipe) : (state.info.columns ?? {});
  const own = Object.hasOwn(names, name) ? names[name] : borrowed;
  return { ...own, caption: own?.captions?.[language] ?? (recipe ? null : borrowed?.captions?.[language]) };
}

const usual = (words, key) => (Object.hasOwn(words, key) ? words[key] : null);

// Only a plain word takes a capital: pT1c must stay as it is.
function tidy(name) {
  const words = name.split("_").map((word) => ACRONYMS.find((one) => one.toLowerCase() === word) ?? word);
  return words.join(" ").replace(/^\p{Ll}{2}(?!\S*\p{Lu})/u, (start) => start[0].toUpperCase() + start[1]);
}

export function label(recipe, name) {
  return about(recipe, name).caption?.label ?? usual(t.names, name.toLowerCase()) ?? tidy(name);
}

export function recipeLabel(recipe) {
  return `${t.kinds[state.info.recipes[recipe].column] ?? ""} ${recipe}`;
}

export function description(recipe, name) {
  const own = about(recipe, name);
  return [own.caption?.description ?? own.description, own.limits && limitsInWords(own.limits)].filter(Boolean).join(" · ");
}

export function unit(recipe, name) {
  const typed = about(recipe, name).unit;
  return typed && (usual(t.units, typed) ?? typed);
}

export function value(recipe, name, text) {
  const own = about(recipe, name);
  if (/^\d{4}-\d\d(-\d\d)?$/.test(text)) return date(text);
  if (own.is_number && !Number.isNaN(Number(text))) {
    return [number(Number(text), { maximumFractionDigits: 10 }), unit(recipe, name)].filter(Boolean).join("\u00a0");
  }
  return usual(own.caption?.values ?? {}, text) ?? usual(t.values, text) ?? tidy(text);
}

function limitsInWords({ of, bounds, unit, within }) {
  const limit = (text) => t.limit(text, usual(t.units, unit) ?? (unit === "1" ? "" : unit));
  const bound = ([sign, female, male]) => `${SIGNS[sign] ?? sign} ${female === male ? limit(male) : t.bySex(limit(female), limit(male))}`;
  const range = of && `${t.limitsOf[of]} ${bounds.map(bound).join(t.and)}`;
  return [range, within && t.within(...within)].filter(Boolean).join(", ");
}
