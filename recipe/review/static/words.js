// Everything the page says. `t` is the current language's.

const en = {
  review: "Review", other: "Français",
  welcome: "Check what the program read in the notes",
  intro: "One question at a time, one key to answer. Each answer is saved at once, so you can stop whenever you like.",
  yourName: "Your name", start: "Start", changeName: "Change reviewer",
  invite: "Invite a colleague",
  inviteHelp: "This link works once, on this computer. Your colleague opens it and gives their own name.",
  tabs: { score: "Measure accuracy", train: "Doubtful cases", agree: "Second opinion", synonyms: "Synonyms", patient: "Patient" },
  purpose: {
    score: "Cases drawn at random. The program's answer is hidden, so that it does not sway yours. Stop when the bars are narrow enough.",
    train: "Cases that the program is unsure of. Your answers correct it, and do not count towards its accuracy.",
    agree: "Cases that a colleague has read. Their answer and the program's are hidden.",
    synonyms: "Words from your hospital's notes. Those you accept are searched for in the next run.",
  },
  isDate: (name, date) => [name, ": did it take place on ", date, "?"],
  isPeriod: (name, date) => [name, ": did it take place in ", date, "?"],
  isMet: (name) => ["Does this patient meet the criterion ", name, "?"],
  whichValue: (name) => [name, ": what do this patient's notes say?"],
  isSynonym: (term, of) => ["Does ", term, " mean ", of, "?"],
  seen: (mentions, patients) => `Written ${mentions} times, for ${patients} patients of a sample`,
  values: { yes: "Yes", no: "No", met: "Met", "not met": "Not met", unknown: "Cannot tell", "not stated": "Not stated" },
  programSays: "The program says: ", patient: "Patient", noteOf: (date) => `Note of ${date}`, undated: "Undated note",
  inferred: "inferred, not written", tableSays: "The hospital's table says: ", notesSay: "The notes say: ",
  passageCount: (count) => `${count} passages`,
  noPassage: "No passage stands out. This is how the latest notes begin: open them to read on.",
  skip: "Skip", undo: "Undo", wholeNotes: "Whole notes", passages: "Passages only", openPatient: "Patient summary",
  space: "Space", enter: "Enter",
  type: { date: "Another date", number: "Type a value", text: "Another value" }, addDate: "Add a missed date",
  format: { date: (day) => `Such as ${day}, or 03/2021, or 2021.`, number: () => "A number, such as 12 or 2.5.", text: () => "As your registry writes it." },
  save: "Save", cancel: "Cancel", close: "Close",
  saved: "Saved", skipped: "Skipped", undone: "Last answer withdrawn", nothingToUndo: "Nothing to undo",
  notSaved: "Not saved.", notLoaded: "Could not load.",
  unreachable: "The program is not answering. Your earlier answers are safe. Try again, or have it restarted.",
  expired: "The program was restarted. Your earlier answers are safe. Open its new link.",
  finished: "Nothing left to read here", thanks: "Your answers are saved.",
  noColleague: "Cases appear here once a colleague has answered under “Measure accuracy”.",
  learning: "Reading how your hospital writes…", learningHelp: "This takes about half a minute, the first time.",
  answered: "answered", left: (count) => `${count} left`,
  accuracy: "The program's accuracy", all: "Overall",
  precision: "Right when it finds something", recall: "Finds what is there",
  precisionTerm: "Precision (PPV)", recallTerm: "Recall (sensitivity)",
  between: (low, high) => `${low} to ${high}`, tooEarly: "too early to say",
  intervals: (count) => `Bars are 95% confidence intervals, which narrow as you answer. Answers so far: ${count}.`,
  agreement: "Agreement between reviewers", noAgreement: "Shown once two people have read the same cases.",
  agreed: (share, count) => `${share} of ${count} cases read twice`,
  patientId: "Patient number", open: "Open",
  headings: { event_type: ["Event", "Date"], criterion: ["Criterion", "Status"], other: ["Item", "Value"] },
  evidence: "Where it is written", fromTables: "From the hospital's coded data", notes: "Notes",
  correct: "Change", corrected: "Corrected: ", checked: { yes: "Confirmed", no: "Wrong" }, added: "Added by a reviewer", wrongDate: "This date is wrong",
};

const fr = {
  review: "Relecture", other: "English",
  welcome: "Vérifiez ce que le programme a lu dans les comptes rendus",
  intro: "Une question à la fois, une touche pour répondre. Chaque réponse est enregistrée aussitôt : arrêtez quand vous voulez.",
  yourName: "Votre nom", start: "Commencer", changeName: "Changer de relecteur",
  invite: "Inviter un collègue",
  inviteHelp: "Ce lien ne sert qu'une fois, sur cet ordinateur. Votre collègue l'ouvre et donne son propre nom.",
  tabs: { score: "Mesurer la fiabilité", train: "Cas douteux", agree: "Second avis", synonyms: "Synonymes", patient: "Patient" },
  purpose: {
    score: "Cas tirés au sort. La réponse du programme est masquée, pour ne pas influencer la vôtre. Arrêtez quand les barres sont assez étroites.",
    train: "Cas où le programme hésite. Vos réponses le corrigent, et ne comptent pas dans sa fiabilité.",
    agree: "Cas déjà lus par un collègue. Sa réponse et celle du programme sont masquées.",
    synonyms: "Mots tirés des comptes rendus de votre hôpital. Ceux que vous acceptez seront cherchés à la prochaine analyse.",
  },
  isDate: (name, date) => [name, " : cela a-t-il eu lieu le ", date, " ?"],
  isPeriod: (name, date) => [name, " : cela a-t-il eu lieu en ", date, " ?"],
  isMet: (name) => ["Le critère ", name, " est-il rempli ?"],
  whichValue: (name) => [name, " : que disent les comptes rendus ?"],
  isSynonym: (term, of) => [term, " veut-il dire ", of, " ?"],
  seen: (mentions, patients) => `Écrit ${mentions} fois, pour ${patients} patients d'un échantillon`,
  values: {
    yes: "Oui", no: "Non", met: "Rempli", "not met": "Non rempli", unknown: "Indéterminé", "not stated": "Non précisé",
    positive: "Positif", negative: "Négatif", equivocal: "Équivoque", ductal: "Canalaire", lobular: "Lobulaire",
    left: "Gauche", right: "Droit", both: "Les deux", mixed: "Mixte", other: "Autre",
  },
  programSays: "Réponse du programme : ", patient: "Patient", noteOf: (date) => `Compte rendu du ${date}`, undated: "Compte rendu non daté",
  inferred: "déduit, non écrit", tableSays: "Données de l'hôpital : ", notesSay: "D'après les comptes rendus : ",
  passageCount: (count) => `${count} passages`,
  noPassage: "Aucun passage ne ressort. Voici le début des derniers comptes rendus : ouvrez le texte entier pour la suite.",
  skip: "Passer", undo: "Revenir", wholeNotes: "Texte entier", passages: "Passages seuls", openPatient: "Synthèse du patient",
  space: "Espace", enter: "Entrée",
  type: { date: "Autre date", number: "Saisir une valeur", text: "Autre valeur" }, addDate: "Ajouter une date oubliée",
  format: { date: (day) => `Par exemple ${day}, ou 03/2021, ou 2021.`, number: () => "Un nombre, comme 12 ou 2,5.", text: () => "Comme dans votre registre." },
  save: "Enregistrer", cancel: "Annuler", close: "Fermer",
  saved: "Enregistré", skipped: "Cas passé", undone: "Dernière réponse retirée", nothingToUndo: "Aucune réponse à retirer",
  notSaved: "Non enregistré.", notLoaded: "Chargement impossible.",
  unreachable: "Le programme ne répond pas. Vos réponses précédentes sont conservées. Réessayez, ou faites-le relancer.",
  expired: "Le programme a été relancé. Vos réponses précédentes sont conservées. Ouvrez son nouveau lien.",
  finished: "Plus rien à relire ici", thanks: "Vos réponses sont enregistrées.",
  noColleague: "Des cas apparaîtront ici quand un collègue aura répondu dans « Mesurer la fiabilité ».",
  learning: "Lecture du vocabulaire de votre hôpital…", learningHelp: "Comptez une demi-minute, la première fois.",
  answered: "relus", left: (count) => `reste ${count}`,
  accuracy: "Fiabilité du programme", all: "Ensemble",
  precision: "Juste quand il trouve", recall: "Trouve ce qui est écrit",
  precisionTerm: "Précision (VPP)", recallTerm: "Rappel (sensibilité)",
  between: (low, high) => `de ${low} à ${high}`, tooEarly: "trop tôt pour le dire",
  intervals: (count) => `Les barres sont des intervalles de confiance à 95 %, qui se resserrent au fil des réponses (${count} à ce jour).`,
  agreement: "Accord entre relecteurs", noAgreement: "Affiché quand deux personnes auront lu les mêmes cas.",
  agreed: (share, count) => `${share} sur ${count} cas lus deux fois`,
  patientId: "Numéro du patient", open: "Ouvrir",
  headings: { event_type: ["Événement", "Date"], criterion: ["Critère", "Statut"], other: ["Donnée", "Valeur"] },
  evidence: "Où c'est écrit", fromTables: "D'après les données codées de l'hôpital", notes: "Comptes rendus",
  correct: "Corriger", corrected: "Corrigé : ", checked: { yes: "Confirmé", no: "Erroné" }, added: "Ajouté à la relecture", wrongDate: "Cette date est fausse",
};

export let t = en;
export let language = "en";

export function speak(chosen) {
  [t, language] = chosen === "fr" ? [fr, "fr"] : [en, "en"];
  document.documentElement.lang = language;
  document.title = t.review;
}

export const number = (value, options) => value.toLocaleString(language, options);
export const percent = (share) => number(share, { style: "percent" });

const ACRONYMS = ["ER", "PR", "HER2", "ISH", "DCIS", "TNM", "pT", "pN", "pM", "cT", "cN", "cM", "pCR", "HbA1c"];

// Only a plain word takes a capital: pT1c must stay as it is.
export function label(name) {
  const words = name.split("_").map((word) => ACRONYMS.find((one) => one.toLowerCase() === word) ?? word);
  return words.join(" ").replace(/^\p{Ll}{2}(?!\S*\p{Lu})/u, (start) => start[0].toUpperCase() + start[1]);
}

// The month is spelled out, so that 03/04 cannot be misread.
export function date(iso) {
  if (iso.length < 7) return iso;
  const day = iso.length > 7 ? "numeric" : undefined;
  return new Date(iso.slice(0, 10)).toLocaleDateString(language, { year: "numeric", month: "long", day, timeZone: "UTC" });
}

export function value(text) {
  if (/^\d{4}-\d\d(-\d\d)?$/.test(text)) return date(text);
  return Object.hasOwn(t.values, text) ? t.values[text] : label(text);
}
