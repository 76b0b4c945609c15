# Forms of the multidisciplinary meeting (RCP). The notation is explained in common.yaml.
header: |
  {FICHE RCP|RCP D'ONCOLOGIE|Réunion de concertation} du [today]{|\nNaissance : [birth]}\nMotif : {avis|décision thérapeutique|<cancer>}
  Date de la RCP : [today]{|\nDate de naissance : [birth]}{|\nLocalisation : <cancer>}
biopsy: |
  {Date du prélèvement|Date de la biopsie|Prélevé} : [bare]\n{Type|Mode} : <sampling>\n{Résultat|Histologie} : <histology>
  {Histologie|Preuve histologique|Anatomopathologie} : <histology> (<sampling>{ [of]|, [bare]})
biopsy_outside: |
  {Prélèvement extérieur|Histologie externe|Biopsie hors établissement} : {oui, |<sampling>, }[bare]\nRésultat : <histology>
biopsy_implicit: |
  {Examen|Exploration} : <scope> [of]\n{Histologie|Anatomopathologie} : <histology>
biopsy_result: |
  Date du {résultat|compte rendu} : [bare result]\nDate de la biopsie : [bare]\nConclusion : <histology>
biopsy_recall: |
  {Diagnostic initial|Histoire|Rappel} : <histology>, {biopsie|<sampling>} [of]
surgery: |
  {Chirurgie|Geste|Traitement réalisé} : <operation><route>{ [on]|, [bare]|\nDate : [bare]}
  Date {opératoire|de l'intervention} : [bare]\n{Geste|Type} : <operation>, <margins>
surgery_specimen: |
  Date du prélèvement : [bare]\n{Type|Mode} : pièce {opératoire|de <operation>}\n{Résultat|Histologie} : <histology>, <margins>
surgery_recall: |
  {Traitements antérieurs|Histoire|Rappel} : <operation> {[on]|([bare])}
surgery_planned: |
  {Décision|Proposition|Avis de la RCP} : <operation>{ [on]|, date retenue : [bare]}
imaging: |
  {Imagerie|Examen|Bilan initial} : <scan>{ [of]|, [bare]|\nDate : [bare]}\n{Résultat|Conclusion} : <lesion>
staging: |
  {Extension|Bilan} : <workup> [of], {M0|négatif|N1 M0}
treatment: |
  {Traitement en cours|Traitement réalisé} : <therapy>{, début [on]|\nDate : [bare]}
biopsy_planned: |
  {Décision|Proposition} : biopsie de la lésion [on]
visit_planned: |
  {Prochaine RCP|Réévaluation} : [bare]
