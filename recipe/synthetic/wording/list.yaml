# Telegraphic lists with abbreviations. The notation is explained in common.yaml.
header: |
  {CS onco|Obs. médicale|Suivi|Synthèse} {du |}[today]{| - DDN [birth]}
  <patient> né<e> le [birth]{, vu<e> le [today]|}
  {HDM|Résumé|Évolution} au [today]{| (<cancer>)} :
biopsy: |
  [bare] : {<sampling>|Bx|biopsie}{ = | : |, }<histology>
  {<sampling>|Bx|histo} {[bare]|([bare])} : <histology>
biopsy_outside: |
  {Bx|biopsie|<sampling>} {ext.|ville|hors CHU} [bare] : <histology>
  [bare] : {<sampling>|prélèvement} <elsewhere>, {CR récupéré|lames demandées|<histology>}
biopsy_implicit: |
  [bare] : <scope>, {anapath|histo|AP} {=|:} <histology>
biopsy_result: |
  {Bx|<sampling>} [bare] ({CR|résultat|anapath rendue} [bare result]) : <histology>
biopsy_recall: |
  <cancer>, {Bx|Bx+|biopsie|histo sur Bx} [bare]
surgery: |
  [bare] : <operation><route>{|, <margins>}
  {chir|bloc|opéré<e>} [bare] : <operation>, <aftermath>
surgery_specimen: |
  [bare] : <operation>, {anapath|histo|AP} pièce {=|:} <histology>, <margins>
surgery_recall: |
  {<operation>|chir} [bare]{|, <margins>}
imaging: |
  [bare] : <scan>{ = | : |, }<lesion>{| <size>}
  <scan> {[bare]|([bare])} : <lesion>
staging: |
  [bare] : <workup> {RAS|négatif|M0}
treatment: |
  [bare] : {C1 <drug>|début RT|début chimio}
control: |
  [bare] : <workup> {RAS|stable}
visit_planned: |
  {RDV|prochaine CS|revoir} [on]
