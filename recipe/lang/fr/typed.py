"""What people type in French."""

from recipe.core.wording.notation import phrases, table, words
from recipe.core.wording.typed import TypedWording

TYPED = TypedWording(
    present=words("present presente"),
    absent=words("absent absente"),
    positive=words("positif positive positifs positives"),
    negative=words("negatif negative negatifs negatives"),
    equivocal=words("equivoque douteux"),
    unknown=frozenset(
        phrases(
            "inconnu|inconnue, manquant, nd|nr|nc, non connu|fait|renseigne|applicable|evalue|evaluee|precise|precisee"
        )
    ),
    female=words("f femme feminin fille"),
    male=words("m h homme masculin garcon"),
    other_sex=words("inconnu i indetermine autre"),
    death=words("deces decede decedee mort dcd"),
    durations=table(
        ("jour|jours", "day"),
        ("semaine|semaines", "week"),
        ("moi|mois", "month"),
        ("an|ans|année|années", "year"),
    ),
    operators={"et": "and", "ou": "or", "sauf": "not"},
    drug_forms="(?:lp|comprime|cpr?|gelule|sachet|pdr|poudre|ampoule|amp|flacon|sirop|creme|pommade|collyre|goutte"
    "|buvable|seringue|stylo|suppositoire|ui)s?",
    salts="chlorhydrate|sodique|calcique|potassique",
    minerals="de",
)
