// What the page knows, and where in it the reviewer is.

export const state = {
  info: null,
  // Each tab keeps its own name, so that a colleague who opens another in this browser does not sign for her.
  reviewer: sessionStorage.getItem("reviewer"),
  redraw: () => {},
};

// It is in the browser's history and not in the address, so that Back and Reload keep it and no address holds an id.
export function place() {
  const recipes = Object.keys(state.info.recipes);
  const here = { tab: recipes.length ? "score" : "patients", recipe: state.info.first_recipe, ...history.state };
  return recipes.includes(here.recipe) ? here : { ...here, recipe: recipes[0] };
}

export function go(change) {
  history.pushState({ ...place(), person: null, ...change }, "");
  state.redraw();
}

export function signAs(name) {
  state.reviewer = name;
  sessionStorage.setItem("reviewer", name ?? "");
}

export function namesOf(recipe) {
  return state.info.recipes[recipe].names;
}
