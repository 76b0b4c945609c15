# Letters in prose. The notation is explained in common.yaml.
header: |
  Le [today]\n{Cher confrère|Chère consœur},\nJe {vois|reçois} votre <patient>{|, né<e> le [birth]}.
  Courrier du [today]\n{Cher confrère|Chère collègue},\n{Voici des nouvelles de|J'ai examiné} votre <patient>.
biopsy: |
  {une|la} <sampling> a été <done> [on] et {<shows>|a montré} un <histology>
  <il> a {eu [on] |bénéficié [on] d'|subi [on] }une <sampling>, qui <shows> un <histology>
  le diagnostic de <histology> {repose sur|a été posé sur|est établi par} la <sampling> [of]
biopsy_in_house: |
  nous avons {réalisé|pratiqué|effectué} [on] une <sampling>, <showing> un <histology>
biopsy_outside: |
  vous {aviez|avez} fait {réaliser|pratiquer} [on] une <sampling>, <showing> un <histology>
  <il> {nous apporte|m'a remis} les résultats de la <sampling> <done> <elsewhere> [on] : <histology>
biopsy_implicit: |
  <il> a eu une <scope> [on]. La <pathology> {est revenue en faveur de|<shows>} un <histology>
biopsy_recall: |
  {je rappelle que|comme vous le savez,} son <cancer> a été {biopsié|prouvé par biopsie} [on]
surgery: |
  <il> a {eu [on] |bénéficié [on] d'|subi [on] }une <operation><route>{|, avec des suites simples}
  {une|la} <operation> a été <done> [on]{| et s'est bien déroulée}
  <il> a été opéré<e> [on] de son <cancer>{| par <operation>}
surgery_recall: |
  {je rappelle qu'|comme vous le savez, }<il> a {été opéré<e>|eu une <operation>} [on]
imaging: |
  {une|la} <scan> a été <done> [on] et {<shows>|a montré} une <lesion>
  <il> a {eu [on] |bénéficié [on] d'}une <scan> {devant|pour} <symptom>
staging: |
  le <workup> [of] {ne montre pas de lésion secondaire|est rassurant}
treatment: |
  <il> a {débuté|commencé|entrepris} [on] une <therapy>
control: |
  le <workup> {[of]|réalisé [on]} {ne montre pas de récidive|est rassurant|est stable}
visit_planned: |
  {je propose un contrôle|je prévois une consultation|nous ferons le point} [on]
