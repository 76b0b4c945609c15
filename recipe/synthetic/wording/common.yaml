# Wording that every hospital uses; list.yaml, letter.yaml and form.yaml add each style's own. One template a line.
#   {a|b|}                     one of these, possibly nested
#   <name>                     another rule, from here or from cancers.yaml; <e> and <il> agree with the patient
#   [on] [of] [bare]           the fact's date: "le 3 mai", "du 3 mai", "3 mai". Only these and [=...] are true mentions
#   [on same|eve|result]       another thing's date: the same day, the day before, the day of the pathology result
#   [=le lendemain]            words that date the fact from the date before
# "la", "le" and "de" are elided before a vowel. Keep to characters that cp1252 has.

side: "{droit|gauche}"
size: "{8|11|12|15|18|22|25|30|34|41} mm"
done: "{réalisée|effectuée|faite|pratiquée}"
shows: "{retrouve|montre|met en évidence|révèle|objective|confirme|conclut à}"
showing: "{retrouvant|montrant|en faveur de|concluant à|objectivant|révélant}"
pathology: "{anatomopathologie|histologie|analyse histologique|anapath|étude anatomopathologique}"
finding: "{ : <histology>| <showing> un <histology>|, <showing> un <histology>| (<histology>)}"
here: "{dans le service|dans notre centre|en hôpital de jour|sur place|en ambulatoire|sous anesthésie locale}"
elsewhere: "{en ville|en externe|en clinique|dans un autre établissement|à l'étranger|en libéral|à l'extérieur}"
workup: "{scanner TAP|TEP-scanner|bilan d'extension|scanner cérébral|scanner injecté|bilan d'imagerie}"
metastasis: "{hépatique|osseuse|ganglionnaire|pulmonaire|surrénalienne}"
nodes: "{0|1|2|3}/{8|9|10|11|12}"
margins: "{marges saines|R0|exérèse complète|pT{1|2|3}N{0|1}|<nodes> ganglions envahis|N+ <nodes>|berges in sano}"
route: "{|| avec curage| sous anesthésie générale| et curage ganglionnaire| à visée curative}"
aftermath: "{suites simples|sans complication|suites marquées par un hématome|bonne évolution|<margins>}"
obstacle: "{anticoagulants non arrêtés|fièvre|thrombopénie|<patient> absent<e>|infection intercurrente}"
therapy: "{chimiothérapie|chimiothérapie par <drug>|radiothérapie|cure de <drug>|irradiation}"
kin: "{sa mère|sa sœur|sa tante|sa fille|une cousine}"

biopsy: |
  <sampling> {|<done> }[on]<finding>
  la <sampling> {[of]|<done> [on]} <shows> un <histology>
  <histology> {sur|prouvé par|diagnostiqué sur|confirmé par} {la <sampling> [of]|<sampling> [on]}
  <scan> {et|puis|avec} <sampling> [on]<finding>
  [on], <sampling><finding>
  lésion {biopsiée|prélevée|ponctionnée} [on]{<finding>|. <pathology> : <histology>}
biopsy_in_house: |
  <sampling> {|<done> }{<here> [on]|[on] <here>}<finding>
  {prélèvements|carottes|fragments biopsiques} [of] {analysés|lus} {dans notre laboratoire|sur place} : <histology>
  {revu|reçu|convoqué}<e> [on] pour {une|la} <sampling><finding>
biopsy_outside: |
  <sampling> {|<done> }{<elsewhere> [on]|[on] <elsewhere>}<finding>
  {adressé|confié}<e> {après|avec|suite à} une <sampling> {[of]|<done> <elsewhere> [on]}<finding>
  {relecture des lames|blocs récupérés|compte rendu extérieur} ({prélèvement|<sampling>} [of]) : <histology>
  {preuve|confirmation|documentation} histologique {obtenue|apportée} <elsewhere> {sur un|par} prélèvement [of]
  son {radiologue|spécialiste|médecin correspondant} a {biopsié|prélevé|ponctionné} la lésion [on] : <histology>
biopsy_implicit: |
  <scope> {|<done> }[on]{| : lésion suspecte| : aspect tumoral}. {la <pathology> <shows> un|<pathology> :} <histology>
  la <scope> [of] {retrouve|visualise|cible} une lésion dont la <pathology> <shows> un <histology>
  [on], <scope> avec {analyse|examen} {histologique|anatomopathologique} : <histology>
biopsy_result: |
  <sampling> {|<done> }[on], {résultat|compte rendu} {reçu|rendu|validé|communiqué} [on result] : <histology>
  {résultat|compte rendu} {[of result]|reçu [on result]} de la <sampling> [of] : <histology>
  <sampling> [on]. {annonce du diagnostic|consultation d'annonce|résultats remis} [on result] (<histology>)
biopsy_anchored: |
  {<scan>|consultation|hospitalisation} [on eve], {puis |suivie de la |}<sampling> [=le lendemain]<finding>
  {vu|reçu|admis}<e> [on eve], {biopsié<e>|<sampling>} [=le lendemain]<finding>
  {consultation|<scan> de contrôle} [on same] {et|avec} <sampling> [={le jour même|le même jour}]<finding>
biopsy_undated: |
  {résultat|compte rendu} de la <sampling> {reçu|rendu|communiqué} [on result] : <histology>
  {vu|reçu}<e> en consultation [on same]. La <sampling> {<shows>|a montré} un <histology>
  <sampling> {non datée|de date inconnue|récente}<finding>
biopsy_fresh: |
  <sampling> {|<done> }[on]{| <here>}, {résultats en attente|sans complication|<pathology> en cours}
  {a eu|a bénéficié de} {une|la} <sampling> [on], {résultat attendu|à revoir} [on result]
biopsy_failed: |
  {première |}<sampling> {[on]|[of]} {non contributive|négative|: matériel insuffisant|: pas de cellule tumorale}
  {échec de la|résultat douteux de la} <sampling> [of]{|, à refaire}
biopsy_relapse: |
  {nouvelle biopsie|biopsie|ponction-biopsie} {de la lésion|de cette image} {|<done> }[on] : {récidive|métastase} {confirmée|du primitif connu}
  {récidive|rechute|progression} {prouvée|confirmée|documentée} par {biopsie [on]|la ponction-biopsie [of]|le prélèvement [of]}
  {rebiopsie|prélèvement radioguidé} [on] : {<histology>|tissu inflammatoire, sans malignité|même histologie}
biopsy_recall: |
  <cancer> {diagnostiqué|prouvé|confirmé} {sur|par} {biopsie|<sampling>} {[on]|[of]}
  <histology> ({biopsie|<sampling>|prélèvement} {[of]|[bare]})
  {pour mémoire, |rappel : |}<sampling> {|positive }[on]{|<finding>}
biopsy_history: |
  {antécédent de|ATCD de|par ailleurs,} <cancer>{ biopsié [on]|, <sampling> [on]| (biopsie [of])}, {en rémission|surveillé}
biopsy_planned: |
  {biopsie|nouvelle biopsie|ponction-biopsie} {prévue|programmée|à réaliser|envisagée} [on]
  {une biopsie sera <done>|<il> sera biopsié<e>|rendez-vous de biopsie} [on]
biopsy_cancelled: |
  biopsie {[of]|prévue [on]|programmée [on]} {annulée|reportée|non réalisée} (<obstacle>)
  la biopsie [of] n'a pas {pu être <done>|eu lieu}{| : <obstacle>}
biopsy_refused: |
  <sampling> {proposée|prévue} [on], {refusée par <the_patient>|non faite|contre-indiquée}
  {pas de biopsie|aucun prélèvement} {lors de la consultation|lors du bilan} [of]{|, diagnostic radiologique}

surgery: |
  <operation><route> {[on]|[of]}{, | : }<aftermath>
  {opéré<e>|intervention|chirurgie|passage au bloc} [on] : <operation><route>
  [on], <operation><route>{|, <aftermath>}
  {exérèse|résection|ablation} {chirurgicale |}de la {tumeur|lésion} {|<done> }[on] (<operation>)
surgery_specimen: |
  {<pathology>|examen} de la pièce {opératoire|d'exérèse|de résection} [of] : <histology>, <margins>
  <operation> [on]. {la <pathology> <shows> un|<pathology> définitive :} <histology>, <margins>
  <operation> [on], {compte rendu histologique|<pathology>} [of result] : <margins>
  {prélèvement opératoire|pièce de <operation>} [of]<finding>
surgery_excision: |
  {biopsie-exérèse|exérèse-biopsie} {chirurgicale|au bloc|large} {|<done> }[on]{<finding>|, <margins>}
  {exérèse|<operation>} avec {examen extemporané|biopsies des berges} [on]{<finding>|, <margins>}
surgery_anchored: |
  {hospitalisé|admis|entré}<e> [on eve]{, | et }{opéré<e>|passé<e> au bloc} [=le lendemain] : <operation>
  {admission|entrée dans le service|bilan préopératoire} [on eve], <operation> [=le lendemain]{|, <aftermath>}
surgery_fresh: |
  <operation><route> {|<done> }[on], {suites simples|pièce adressée en anatomopathologie|drain en place}
  {opéré<e>|intervention} [on] (<operation>), {sortie prévue|ablation des fils} [on result]
surgery_recall: |
  <cancer> {opéré|réséqué|traité par <operation>} [on]
  {pour mémoire, |rappel : |}<operation> [on]{|, <margins>}
  {suivi|surveillance|contrôle} après {la <operation>|la chirurgie|l'intervention} [of]
surgery_history: |
  {antécédent de|ATCD de|par ailleurs,} <cancer>{ opéré [on]|, <operation> [on]| (<operation> [of])}
surgery_planned: |
  {<operation>|intervention|chirurgie} {prévue|programmée|envisagée|à réaliser} [on]
  {<il> sera opéré<e>|bloc réservé|la <operation> aura lieu} [on]
surgery_cancelled: |
  {<operation>|intervention|chirurgie} {[of]|prévue [on]} {annulée|reportée|déprogrammée} (<obstacle>)
  {n'a pas pu être opéré<e>|pas d'intervention} [on] : <obstacle>

relative: |
  {<kin> a eu une|chez <kin>,|antécédent familial : <kin>,} {<sampling>|biopsie|<operation>} [on]{| pour un <cancer>}
  <kin> {a été opérée|a été biopsiée|est décédée} [on] (<cancer>)
history: |
  {diabète|HTA|fibrillation atriale|hypothyroïdie} {: diagnostic posé|: début du traitement} [on]
  {sevrage tabagique|embolie pulmonaire|AVC|infarctus|phlébite} [on]
imaging: |
  <scan> {|<done> }{|<elsewhere> }[on]{ : | <showing> une }<lesion>{| de <size>}
  la <scan> [of] <shows> une <lesion>{| de <size>|, à biopsier}
  <lesion> {découverte|visible|décrite} sur la <scan> [of]{|, biopsie recommandée}
consultation: |
  {vu|reçu|adressé}<e> {|en consultation |aux urgences }[on] {pour|devant} <symptom>
  {première consultation|consultation initiale|avis spécialisé} [on] {pour|devant} <symptom>
staging: |
  <workup> {[of]|[on]|réalisé [on]} : {pas de lésion à distance|négatif|pas de métastase|adénopathies régionales}
  {bilan sanguin|dosage des marqueurs|prélèvement sanguin|ECG} {[of]|[on]} {normal|sans particularité}
  dossier {présenté|discuté} en RCP [on]{| avec les résultats de la biopsie| : indication retenue}
treatment: |
  {début de la|première séance de|mise en route de la} {chimiothérapie|radiothérapie} [on]{|, bonne tolérance}
  <therapy> {débutée|commencée|<done>} [on]{|, bien tolérée|, nausées de grade {1|2}}
  C1 de <drug> [on]{|, C2 décalée| en hôpital de jour}
treatment_planned: |
  <therapy> {prévue|à débuter|programmée} [on]
control: |
  <workup> {de contrôle |de réévaluation |}{[of]|[on]} : {pas de récidive|stabilité|réponse partielle|remaniements cicatriciels}
  <scan> {de surveillance |de contrôle |}{[of]|[on]} {rassurante|sans anomalie|stable, pas d'indication de biopsie}
endoscopy_alone: |
  {coloscopie|gastroscopie|fibroscopie bronchique|endoscopie} {[of]|[on]|<done> [on]}{ normale| : pas de lésion| sans prélèvement|, aucune biopsie}
progression: |
  <workup> {[of]|[on]} : {apparition d'une|suspicion de|nouvelle} lésion <metastasis>{| de <size>}
  lésion <metastasis> {suspecte|hypermétabolique} {sur le|au} <workup> [of]
examination: |
  OMS {0|1|2}, TA {11|12|13|14}/{6|7|8|9|07|08}{|, poids {54|61|68|73|82} kg}
  {douleur|EVA} {à |}{1|2|3|4|6}/10{|, tension {12|13}/{7|8}|, apyrétique}
  {bon état général|examen clinique sans particularité|asthénie modérée}{|, TA {110|120|135}/{70|80}}
remark: |
  {<the_patient>|<il>} {est informé<e>|a été informé<e>} {du diagnostic|des résultats|des risques|du projet de soins}{|, en présence de sa famille}
  {pas de|aucune indication de|on ne retient pas de} {nouvelle biopsie|geste invasif|nouvel examen} {pour le moment|à ce stade}
  {vit seul<e>|vit en couple|retraité<e>|autonome à domicile}, {pas d'allergie connue|tabagisme sevré|bien entouré<e>|aides en place}
  traitement {habituel|en cours} : {paracétamol 1 g|ramipril 2.5 mg|bisoprolol 1/2 comprimé|metformine 1000 mg}{|, oméprazole 20 mg}
  {soutien psychologique|suivi diététique|avis oncogériatrique|essai thérapeutique} {proposé|accepté|à discuter}
paperwork: |
  {biologie|NFS|bilan sanguin|prise de sang} {[of]|[on]} : Hb {9|10|11|12|13}{.|,}{1|4|8} g/dl{|, plaquettes {180|245|310}|, créatinine normale}
  {prélèvement urinaire|ECBU|hémoculture|test PCR|prélèvement nasal} {[of]|[on]} : {résultat négatif|pas de germe|sans anomalie}
  {demande d'ALD|déclaration de maladie|ordonnance|demande de transport} {rédigée|envoyée|transmise} [on]{| au médecin traitant}
  {appel de l'infirmière|passage aux urgences|entretien téléphonique|avis du médecin traitant} [on] pour {des douleurs|une fièvre|une anxiété|une fatigue}
  {échographie cardiaque|spirométrie|ostéodensitométrie|évaluation gériatrique} {|<done> }[on] {normale|satisfaisante|sans particularité}
visit_planned: |
  {prochaine consultation|prochain rendez-vous|à revoir|<workup> prévu|contrôle} [on]
