"""The French words for a report's specimens."""

from recipe.core.wording.specimens import SpecimenWording

SPECIMENS = SpecimenWording(
    label_lead="prelevement|flacon|pot|echantillon|piece|recipient",
    block="blocs?|lames?",
    number_sign=r"n ?[^\w\s]|no\.?|numero",
    material=(
        r"\w*biopsies?|\w+ectomie|exerese|resection|curetage|curage|\w*ponction|carottes?|frottis|recoupes?|piece"
        r"|prelevements?|fragments?|ganglions?|sentinelles?|polypes?|etiquetee?s?|copeaux"
    ),
    not_material=(
        r"antecedents?|atcd|apres|prevoir|prevue?s?|programm\w+|propos\w+|indication|a (?:faire|realiser|discuter)"
        r"|traitee?s? par|poursui\w+|surveillance|absence|pas|aucune?|sont"
    ),
    field=r"(?:nature|type) d[ue] prelevement|prelevements?|intervention|geste|materiel(?: adresse| recu)?",
    whole_report=(
        r"commentaires?|remarques?|nb|addendum|compte.rendu complementaire|conclusions?|synthese|au total"
        r"|(?:examen|description) (?:macro|micro)scopique|renseignements? cliniques?|examen extemporane"
    ),
    left="gauches?",
    right="droite?s?",
    taken=r"prelevee?s? le|prelevements? du|date d[ue] (?:prelevement|recueil)|date de l'intervention",
    found_on="sur|dans|en|au?",
    recalled="derniere?s?|plus recente?",
)
