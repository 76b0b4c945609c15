description: The primary tumour's organ, as the first three characters of its ICD-O-3 topography, in French and English.
version: "1.0"
# A value's `words` name the organ, and count only beside a tumour. Its `terms` need nothing more.
task: variables

lists:
  site_cancer: [cancer, carcinoma*, adenocarcinoma*, cystadenocarcinoma, carcinosarcoma, sarcoma, leiomyosarcoma, liposarcoma,
                angiosarcoma, rhabdomyosarcoma, fibrosarcoma, osteosarcoma, chondrosarcoma, melanoma, lymphoma, mesothelioma,
                carcinoid, seminoma, teratoma, choriocarcinoma, paraganglioma, GIST, SCC,
                carcinome, adénocarcinome, cystadénocarcinome, carcinosarcome, sarcome, léiomyosarcome, liposarcome, angiosarcome,
                rhabdomyosarcome, fibrosarcome, ostéosarcome, chondrosarcome, synovialosarcome, mélanome, lymphome, mésothéliome,
                carcinoïde, séminome, tératome, choriocarcinome, paragangliome, néoplasie, néo, ADK]
  site_tumour: ["{site_cancer}", tumor, tumour, neoplasm, primary, ca, tumeur, néoplasme, néoformation, primitif, primitive, primaire]
  site_lesion: [mass, lesion, nodule, biopsy, resection, masse, lésion, tuméfaction, épaississement, biopsie, exérèse, processus]
  # What may stand between a tumour and its organ.
  site_link: [of, the, from, arising, originating, left, right, both, bilateral, upper, lower, middle, distal, proximal, anterior,
              posterior, lateral, ascending, descending, transverse, invasive, infiltrating, squamous, cell, small, non, clear,
              serous, papillary, urothelial, transitional, ductal, lobular, mucinous, endometrioid, neuroendocrine, high, low, grade,
              malignant, well, moderately, poorly, differentiated, type, acinar, advanced, keratinizing, ulcerated,
              de, du, des, d, l, la, le, au, à, dans, en, niveau, situé*, localisé*, origine, gauche, droit, droite, tiers,
              supérieur*, inférieur*, moyen*, bas, haut, invasif, infiltrant*, épidermoïde, squameu*, cellule, petite, grande,
              claire, séreu*, papillaire, urothélial*, canalaire, lobulaire, mucineu*, endométrioïde, neuroendocrin*, malin,
              maligne, bien, peu, moyennement, modérément, différencié*, indifférencié*, microcytaire, localement, avancé*,
              métastatique, inflammatoire, germinal*, stromal*, synovial, probable, possible, glande, paroi, tête, corps, queue]

variables:
  site:
    type: category
    description: The primary tumour's ICD-O-3 topography.
    code: 'C\d\d'
    code_in: ['\bc([0-7]\d|80)\.\d\b']
    keep: commonest
    uncertain: any
    skip_sections: [family history]
    notes_with:
      - 'cancer|carcino|sarcom|melanom|lymphom|myelom|myelodyspl|blastom|gliom|cytom|seminom|theliom|thymom|leuk?a?[ec]e?mi|tumou?r|tumeur'
      - 'malign|\bmalin|neoplas|meningiom|hepatom|insulinom|ampullom|nephrom|surrenalom|teratom|linit[ei]|wilms|klatskin|pancoast'
      - '\b(adk|neo|gist|n?sclc|c[bp]n?pc|ucnt|rcc|hcc|chc|scc|gbm|c\d\d\.\d)\b'
    beside:
      before:
        - '({site_tumour}|{site_lesion})[\s,)]+({site_link}[\s''-]+){0,7}'
        - '{site_cancer}\s(\S+\s){1,5}(of the |in the |du |de la |de l'')({site_link}\s){0,2}'
        - '((tumou?r|primary|anatomic) (site|location)|(site|location) of (the )?tumou?r|\borigine?|\bsiege|localisation tumorale)\W{1,4}({site_link}\W+){0,3}'
      after:
        - '[\s-]+({site_link}[\s-]+){0,4}({site_tumour}|{site_lesion}|origin\b)'
        # A specimen's heading, then its diagnosis: "Colon, right, resection: invasive adenocarcinoma"
        - '[^.:;]{0,70}([:;]|ectom(y|ie)|biops(y|ie)|resection|excision|curettage|\b(with|shows|includes|including)( an?)?)\W+(({site_link}|\w)\W+){0,7}({site_cancer}|(tumou?r|histologic) type)'
        - '[,.]\W*({site_link}\W+){0,7}{site_cancer}'
    not_beside:
      metastasis:
        before:
          - '\b(metastas\w+|carcinomatos\w+|carcinose|secondaires?|progression|implants?) ((\w+, ){0,3}\w+ (et|and) )?((to|in|the|au|niveau|du|de|la|dans|le) ){0,3}'
          - '\bmetastatic (\w+ ){0,5}(to|in|involving) (the )?'
        after: [' (\w+ )?(metastas[ei]s|secondaire|implant)']
      invaded:
        before: ['\b(invad\w+|invasion|involv\w+|exten[ds]\w*|infiltrates|adherent|envahi\w+|infiltration|infiltre|atteinte) ((of|into|to|the|through|left|right|de|du|la|le|a|au) |l''){0,3}']
        after: [' (invasion|involvement|extension)']
      other sense:
        before: ['\b(comite|unite|reunion)( \w+)? des? (tumeurs|cancers?) (du |de la )?', '\b(tumou?r.free|lymph nodes?,?) ']
        after: ['\W{1,2}(resection\W+)?(lymph\b|nodes?\b|margins?\b|veins?\b|arter|neck\b|vessel|washing|fluid|effusion|ganglion)', ' (vesical|femoral|du femur|de la vessie)']
      spared:
        after: [' ?[:,-] ?(negative|free|uninvolved|no (tumou?r|malignan|carcinoma)|not involved|unremarkable|benign|indemne|sans )']
      only a lesion:
        before: ['{site_lesion}[\s,]+({site_link}[\s''-]+){0,7}']
        after: [' {site_lesion}']
    values:
      # Head and neck
      C00: [lip, lèvre, labial]
      C01: [base of tongue, base of the tongue, tongue base, base de langue, base de la langue, basilingual*]
      C02: {words: [tongue, langue, lingual, linguale], refined_by: C01}
      C03: [gum, gingiva*, alveolar ridge, gencive, crête alvéolaire]
      C04: [floor of mouth, floor of the mouth, mouth floor, plancher buccal, plancher de la bouche, plancher de bouche]
      C05: [palate, uvula, palais, luette]
      C06:
        words: [buccal mucosa, retromolar, oral cavity, cavité buccale, cavité orale, muqueuse jugale, rétromolaire]
        refined_by: [C00, C02, C03, C04, C05]
      C07: [parotid*]
      C08: {words: [submandibular gland, sublingual gland, salivary gland, glande sous-maxillaire, glande salivaire], refined_by: C07}
      C09: {words: [tonsil, tonsillar, amygdale, amygdalien*]}
      C10: {words: [oropharyn*, vallecula, vallécule], refined_by: [C01, C09]}
      C11: {words: [nasopharyn*, rhinopharyn*, cavum], terms: [UCNT]}
      C12: [pyriform sinus, piriform sinus, sinus piriforme]
      C13: {words: [hypopharyn*, postcricoid], refined_by: C12}
      C14: {words: [pharynx, pharyngeal, pharyngé, pharyngée], refined_by: [C10, C11, C13]}
      C30: [nasal cavity, middle ear, fosse nasale, cavité nasale, oreille moyenne]
      C31: [maxillary sinus, ethmoid*, frontal sinus, sphenoid sinus, paranasal sinus, sinus maxillaire, sinus frontal, sinus sphénoïdal]
      C32:
        words: [laryn*, glottis, glottic, supraglotti*, subglotti*, transglotti*, epiglott*, vocal cord, glotte, glottique, corde vocale]
        terms: [laryngectomy, laryngectomie]
      # Digestive organs
      C15:
        words: [esophag*, oesophag*, gastroesophageal junction]
        terms: [esophagectomy, oesophagectomy, esophagogastrectomy, oesophagectomie]
      C16:
        words: [stomach*, gastric, cardia, antrum, pylorus, estomac, gastrique, antre, antral*, pylore, jonction oesogastrique]
        terms: [gastrectomy, gastrectomie, linitis plastica, linite]
      C17: [small intestine, small bowel, duoden*, jejun*, ileum, ileal, grêle, iléon, iléale]
      C18:
        words: [colon, colonic, colectomy, colectomie, sigma, cecum, caecum, cecal, caecal*, sigmoid*, large bowel, large intestine, hepatic flexure, splenic flexure,
                appendix, appendiceal, colique, appendice, appendiculaire, angle hépatique, angle splénique]
        terms: [hemicolectomy, sigmoidectomy, hémicolectomie, sigmoïdectomie]
        refined_by: C19
      C19: [rectosigmoid*, recto-sigmoid*]
      C20:
        words: [rectum*, rectal, rectale]
        terms: [proctectomy, abdominoperineal resection, proctectomie, amputation abdomino-périnéale]
        refined_by: C19
      C21: [anus, anal, anale, canal anal, marge anale]
      C22:
        words: [liver, hepatic, intrahepatic, foie, hépatique, intrahépatique]
        terms: [hepatocellular carcinoma*, hepatoma, hepatoblastoma, intrahepatic cholangiocarcinoma, HCC,
                carcinome hépatocellulaire, hépatocarcinome, hépatoblastome, cholangiocarcinome intrahépatique, CHC]
      C23: [gallbladder, gall bladder, vésicule biliaire]
      C24:
        words: [bile duct, ampulla of Vater, ampullary, cholédoque, voie biliaire, ampoule de Vater, ampullaire]
        terms: [Klatskin, hilar cholangiocarcinoma, extrahepatic cholangiocarcinoma, ampullome, cholangiocarcinome hilaire]
      C25:
        words: [pancreas, pancreatic, pancréatique]
        terms: [pancreatectomy, pancreaticoduodenectomy, pancreatoduodenectomy, Whipple, insulinoma, pancréatectomie,
                duodénopancréatectomie, insulinome]
      C26:
        words: [gastrointestinal tract, colorectal*, colo-rectal*, digestif, digestive, gastro-intestinale]
        refined_by: [C15, C16, C17, C18, C20, C25]
      # Chest
      C33: [trachea, trachée, trachéale]
      C34:
        words: [lung, pulmonary, bronchus, bronchial, bronchogenic, upper lobe, lower lobe, middle lobe, poumon, pulmonaire, bronche,
                bronchique, bronchopulmonaire, broncho-pulmonaire, bronchogénique, lobe supérieur, lobe inférieur, lobe moyen]
        terms: [pneumonectomy, NSCLC, SCLC, non-small cell carcinoma, bronchioloalveolar, Pancoast, pneumonectomie,
                lobectomie supérieure, lobectomie inférieure, CBNPC, CPNPC, CBPC, carcinome non à petites cellules]
      C37: {words: [thymus, thymic, thymique], terms: [thymoma, thymectomy, thymome, thymectomie]}
      C38: {words: [pleura, pleural, mediastin*, heart, pericardi*, plèvre, pleurale, cardiaque, oreillette, péricarde], terms: [pleurectomy, pleurectomie]}
      # Bone, blood, skin and soft tissue
      C40: [femur, tibia, fibula, humerus, radius, ulna, scapula, péroné, cubitus, omoplate]
      C41: [vertebra*, sacrum, clivus, coccyx, rib, sternum, skull, iliac bone, vertèbre, mandibule, osseux, osseuse, os iliaque]
      C42: {words: [bone marrow, moelle osseuse], terms: [leukemia, leukaemia, multiple myeloma, myelodysplastic syndrome, leucémie, myélome, syndrome myélodysplasique]}
      C44:
        words: [skin, cutaneous, scalp, eyelid, peau, cutané, cutanée, cuir chevelu, paupière]
        terms: [basal cell carcinoma, Merkel cell, superficial spreading melanoma, nodular melanoma, lentigo maligna, acral lentiginous, Breslow,
                dermatofibrosarcoma, carcinome basocellulaire, Merkel, mélanome nodulaire, mélanome à extension superficielle, Dubreuilh,
                dermatofibrosarcome]
      C47: [peripheral nerve, sciatic nerve, brachial plexus, nerf sciatique, plexus brachial]
      C48: [retroperitone*, primary peritoneal, peritoneal mesothelioma, mesentery, rétropéritoine, péritoine, péritonéale, mésentère]
      C49: [soft tissue, thigh, skeletal muscle, chest wall, abdominal wall, paroi thoracique, paroi abdominale, quadriceps, buttock, forearm, calf, tissus mous, parties molles, cuisse, fesse, avant-bras, mollet]
      # Breast and genital organs
      C50:  # not "sein" alone: "au sein de" means "within"
        words: [breast, mammary, nipple, du sein, des seins, deux seins, sein droit, sein gauche, mammaire, mamelon]
        terms: [mastectomy, lumpectomy, invasive lobular carcinoma, mastectomie, quadrantectomie, carcinome canalaire infiltrant,
                carcinome lobulaire, carcinome canalaire invasif]
        patterns: ['\b(adeno)?carcinome ([\w-]+ ){1,8}du sein\b']
      C51: {words: [vulva, vulvar, vulve, vulvaire], terms: [vulvectomy, vulvectomie]}
      C52: [vagina, vaginal, vagin, vaginale]
      C53:
        words: [cervix*, uterine cervix, "uterus, cervix", cervical, endocervi*, ectocervi*, exocervi*,
                col, col utérin, col de l'utérus, endocol, exocol]
        terms: [trachelectomy, trachélectomie, colpohystérectomie élargie]
      C54: [endometrium, endometrial, uterine corpus, corpus uteri, myometrium, endomètre, endométriale, corps utérin, myomètre]
      C55: {words: [uterus, uterine, utérin], refined_by: [C53, C54]}
      C56: [ovary, ovarian, ovary and fallopian tube, fallopian tube and ovary, ovaries and fallopian tubes, adnexa, annexiel*, ovaire, ovarien, ovarienne]
      C57: [fallopian tube, trompe de Fallope, tubaire]
      C58: {words: [placenta], terms: [gestational choriocarcinoma, choriocarcinome gestationnel]}
      C60: {words: [penis, penile, glans, foreskin, pénien*, verge, gland du pénis, prépuce], terms: [penectomy, pénectomie]}
      C61: {words: [prostate, prostatic, prostatique], terms: [prostatectomy, prostatectomie]}
      C62: {words: [testis, testes, testicle, testicular, testicule, testiculaire], terms: [orchiectomy, orchidectomy, orchidectomie, orchiectomie]}
      C63: [spermatic cord, epididymis, scrotum, paratesticular, cordon spermatique, épididyme, paratesticulaire]
      # Urinary organs
      C64:
        words: [kidney*, renal, rein, rénale]
        terms: [nephrectomy, renal cell, nephroblastoma, Wilms, RCC, néphrectomie, cellules rénales, néphroblastome, hypernéphrome]
      C65: [renal pelvis, bassinet, pyélique, pelvis rénal]
      C66: [ureter, ureteral, uretère, urétérale]
      C67:
        words: [bladder*, urinary bladder, vessie, vésical, vésicale]
        terms: [cystoprostatectomy, cysto-prostatectomy, bladder and prostate, radical cystectomy, TURBT, cystoprostatectomie, cystectomie radicale, RTUV]
      C68: [urethra, urethral, urètre, urétral, urétrale]
      # Eye, nervous system and glands
      C69:
        words: [eye, choroid, choroidal, uvea, uveal, ciliary body, conjunctiva, orbit, oeil, oculaire, choroïde, choroïdien*, uvée, corps ciliaire,
                conjonctival*, orbite, orbitaire, lacrymal*]
        terms: [retinoblastoma, rétinoblastome]
      C70: {words: [meninges, méninge], terms: [meningioma, méningiome]}
      C71:
        words: [brain, cerebral, cerebell*, frontal lobe, temporal lobe, parietal lobe, occipital lobe, cerveau, cérébrale, cervelet,
                lobe frontal, lobe temporal, lobe pariétal, lobe occipital, fosse postérieure]
        terms: [glioblastoma*, glioma, astrocytoma*, oligodendroglioma*, oligoastrocytoma*, oligo-astrocytoma, gliosarcoma, medulloblastoma, GBM,
                glioblastome, gliome, astrocytome, oligodendrogliome, oligoastrocytome, gliosarcome, médulloblastome]
      C72: [spinal cord, cauda equina, optic nerve, moelle épinière, intramédullaire, queue de cheval, nerf optique]
      C73: [thyroid, thyroidectomy, hemithyroidectomy, thyroïde, thyroïdien*, thyroïdectomie]
      C74:
        words: [adrenal, surrénal*]
        terms: [adrenocortical carcinoma, adrenal cortical carcinoma, pheochromocytoma, phaeochromocytoma, corticosurrénalome, phéochromocytome,
                carcinome corticosurrénalien]
      C75: [parathyroid*, pituitary, pineal*, carotid body, hypophys*, glomus carotidien]
      C77: {terms: [nodal lymphoma, lymphome ganglionnaire]}
      C80:
        terms: [unknown primary, primary unknown, primitif inconnu, primitive inconnue, primaire inconnue, origine inconnue]
    checks:
      # "Colorectal" or "digestive origin" leaves the organ open.
      - {expect: {other_than: C26}}

captions:
  site:
    en:
      values:
        C00: C00 lip
        C01: C01 base of tongue
        C02: C02 tongue
        C03: C03 gum
        C04: C04 floor of mouth
        C05: C05 palate
        C06: C06 mouth
        C07: C07 parotid gland
        C08: C08 salivary gland
        C09: C09 tonsil
        C10: C10 oropharynx
        C11: C11 nasopharynx
        C12: C12 pyriform sinus
        C13: C13 hypopharynx
        C14: C14 pharynx
        C15: C15 esophagus
        C16: C16 stomach
        C17: C17 small intestine
        C18: C18 colon
        C19: C19 rectosigmoid junction
        C20: C20 rectum
        C21: C21 anus
        C22: C22 liver
        C23: C23 gallbladder
        C24: C24 bile ducts
        C25: C25 pancreas
        C26: C26 digestive organs
        C30: C30 nasal cavity or middle ear
        C31: C31 sinus
        C32: C32 larynx
        C33: C33 trachea
        C34: C34 lung
        C37: C37 thymus
        C38: C38 heart or mediastinum or pleura
        C40: C40 bones of limbs
        C41: C41 other bones
        C42: C42 blood or marrow
        C44: C44 skin
        C47: C47 peripheral nerves
        C48: C48 peritoneum or retroperitoneum
        C49: C49 soft tissue
        C50: C50 breast
        C51: C51 vulva
        C52: C52 vagina
        C53: C53 cervix
        C54: C54 body of uterus
        C55: C55 uterus
        C56: C56 ovary
        C57: C57 other female organs
        C58: C58 placenta
        C60: C60 penis
        C61: C61 prostate
        C62: C62 testis
        C63: C63 other male organs
        C64: C64 kidney
        C65: C65 renal pelvis
        C66: C66 ureter
        C67: C67 bladder
        C68: C68 other urinary organs
        C69: C69 eye
        C70: C70 meninges
        C71: C71 brain
        C72: C72 spinal cord or cranial nerves
        C73: C73 thyroid
        C74: C74 adrenal gland
        C75: C75 other endocrine glands
        C77: C77 lymph nodes
        C80: C80 unknown primary
    fr:
      label: Localisation
      description: La topographie de la tumeur primitive, en code CIM-O-3.
      values:
        C00: C00 lèvre
        C01: C01 base de la langue
        C02: C02 langue
        C03: C03 gencive
        C04: C04 plancher de la bouche
        C05: C05 palais
        C06: C06 bouche
        C07: C07 parotide
        C08: C08 glande salivaire
        C09: C09 amygdale
        C10: C10 oropharynx
        C11: C11 rhinopharynx
        C12: C12 sinus piriforme
        C13: C13 hypopharynx
        C14: C14 pharynx
        C15: C15 œsophage
        C16: C16 estomac
        C17: C17 intestin grêle
        C18: C18 côlon
        C19: C19 jonction rectosigmoïdienne
        C20: C20 rectum
        C21: C21 anus
        C22: C22 foie
        C23: C23 vésicule biliaire
        C24: C24 voies biliaires
        C25: C25 pancréas
        C26: C26 organes digestifs
        C30: C30 fosse nasale ou oreille moyenne
        C31: C31 sinus
        C32: C32 larynx
        C33: C33 trachée
        C34: C34 poumon
        C37: C37 thymus
        C38: C38 cœur ou médiastin ou plèvre
        C40: C40 os des membres
        C41: C41 autres os
        C42: C42 sang ou moelle
        C44: C44 peau
        C47: C47 nerfs périphériques
        C48: C48 péritoine ou rétropéritoine
        C49: C49 tissus mous
        C50: C50 sein
        C51: C51 vulve
        C52: C52 vagin
        C53: C53 col de l'utérus
        C54: C54 corps de l'utérus
        C55: C55 utérus
        C56: C56 ovaire
        C57: C57 autres organes féminins
        C58: C58 placenta
        C60: C60 verge
        C61: C61 prostate
        C62: C62 testicule
        C63: C63 autres organes masculins
        C64: C64 rein
        C65: C65 bassinet
        C66: C66 uretère
        C67: C67 vessie
        C68: C68 autres organes urinaires
        C69: C69 œil
        C70: C70 méninges
        C71: C71 encéphale
        C72: C72 moelle épinière ou nerfs crâniens
        C73: C73 thyroïde
        C74: C74 surrénale
        C75: C75 autres glandes endocrines
        C77: C77 ganglions
        C80: C80 primitif inconnu

examples:
  - text: "Sigmoid colon, resection: invasive adenocarcinoma."
    language: en
    expect: {site: C18}
  - text: "Prostate, needle biopsy: acinar adenocarcinoma. His father had lung cancer."
    language: en
    expect: {site: C61}
  - text: "Lobectomie supérieure droite : adénocarcinome du poumon."
    language: fr
    expect: {site: C34}
  - text: "Consultation pour une entorse de la cheville."
    language: fr
    expect: {site: not stated}
