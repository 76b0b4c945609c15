"""French titles of sections."""

from recipe.core.wording.sections import SectionWording

_TITLES = {
    "chief complaint": """motif, motif de consultation, motif d'hospitalisation, motif d'admission, motif d'entrée,
        motif de recours, motif de venue, motif de prise en charge""",
    "history": """histoire de la maladie, histoire de la maladie actuelle, hdm, anamnèse, maladie actuelle, histoire,
        histoire clinique, histoire récente, historique, rappel clinique, interrogatoire, antécédents actuels""",
    "past history": """antécédents, atcd, antécédents personnels, antécédents médicaux, atcd médicaux, atcd personnels,
        antécédents médico-chirurgicaux, antécédents médicaux et chirurgicaux, antécédents personnels et familiaux,
        antécédents pathologiques, antécédents oncologiques, antécédents gynécologiques, antécédents obstétricaux,
        antécédents gynéco-obstétricaux, médicaux, personnels, comorbidités, facteurs de risque,
        facteurs de risque cardiovasculaire""",
    "surgical history": "antécédents chirurgicaux, atcd chirurgicaux, chirurgicaux, interventions antérieures",
    "family history": """antécédents familiaux, atcd familiaux, familiaux, histoire familiale, histoire de la famille,
        antécédents familiaux de cancer, antécédents oncologiques familiaux, anamnèse familiale, hérédité""",
    "social history": """mode de vie, habitus, habitudes de vie, habitudes toxiques, contexte social, situation sociale,
        conditions de vie, anamnèse sociale, mode de vie et habitus""",
    "medications": """traitement, ttt, traitement habituel, traitement en cours, traitement actuel, médicaments,
        traitement à l'entrée, traitement d'entrée, traitement de sortie, traitement à la sortie, médication,
        traitement à domicile, traitement personnel, ordonnance, ordonnance de sortie, prescriptions,
        ttt|médicaments habituel|habituels|actuel|actuels, ttt|médicaments en cours, ttt|médicaments de sortie,
        traitement|ttt|médicaments à|au domicile, traitement|ttt|médicaments à l'entrée|l'admission""",
    "allergies": "allergies, allergies connues, allergies médicamenteuses, allergies et intolérances, intolérances",
    "review of systems": "revue des systèmes, signes fonctionnels, anamnèse systématique, anamnèse par systèmes",
    "examination": """examen, examen clinique, examen physique, à l'examen, à l'examen clinique, examen à l'entrée,
        examen clinique à l'entrée, examen clinique d'entrée, examen général, examen neurologique, constantes,
        exploration physique, signes vitaux""",
    "labs": """biologie, bilan biologique, examens biologiques, résultats biologiques, biologie à l'entrée, laboratoire,
        examens de laboratoire, bilan sanguin, analyses sanguines, examens complémentaires, tests complémentaires,
        examens paracliniques, bilan paraclinique""",
    "imaging": "imagerie, radiologie, examens d'imagerie, bilan d'imagerie, bilan radiologique, examens radiologiques",
    "procedure": """intervention, intervention réalisée, intervention chirurgicale, compte rendu opératoire, technique,
        protocole opératoire, technique opératoire, description de l'intervention, geste, geste réalisé,
        actes réalisés""",
    "assessment": """conduite à tenir, cat, prise en charge, plan, plan de traitement, projet thérapeutique, synthèse,
        proposition thérapeutique, décision, décision thérapeutique, avis de la rcp, recommandations, évaluation""",
    "diagnosis": """diagnostic, conclusion, en conclusion, au total, diagnostic final, diagnostic principal, impression,
        diagnostic retenu, diagnostic de sortie, diagnostics associés, diagnostic histologique, jugement clinique,
        diagnostic anatomopathologique, jugement diagnostique""",
    "clinical information": """renseignements cliniques, informations cliniques, contexte clinique, données cliniques,
        indication, contexte, diagnostic préopératoire""",
    "gross": "macroscopie, examen macroscopique, description macroscopique, étude macroscopique",
    "microscopy": """microscopie, examen microscopique, description microscopique, étude microscopique, histologie,
        examen histologique, étude histologique, anatomie pathologique, anatomopathologie""",
    "immunohistochemistry": """immunohistochimie, immuno-histochimie, ihc, étude immunohistochimique, immunomarquage,
        étude immuno-histochimique, examen immunohistochimique, profil immunohistochimique, biomarqueurs""",
    "comment": "commentaire, remarque, note, nb, discussion",
    "addendum": """addendum, additif, avenant, complément, compte rendu complémentaire, résultats complémentaires,
        rectificatif""",
}

_OTHERS = """évolution, évolution dans le service, traitement et évolution, suivi, suites opératoires, résultats,
    résumé, diagnostic différentiel, vaccinations, examen extemporané, consignes de sortie, devenir"""

_FIELDS = """père, mère, frère, sœur, fratrie, parents, enfants, fils, fille, alcool, tabac, toxiques, profession,
    poids, taille, état général, tête et cou, cou, thorax, seins, sein droit, sein gauche, abdomen, auscultation,
    extrémités, auscultation cardiaque, auscultation pulmonaire, membres inférieurs, neurologique, peau, marges,
    ganglions"""

SECTIONS = SectionWording(titles=_TITLES, others=_OTHERS, fields=_FIELDS, page_label="page")
