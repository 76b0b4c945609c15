# The term lists are this project's own.
# The challenge has no "unknown", so each criterion says `otherwise: not met` or has a default.
name: n2c2-2018
version: "1.0"
description: The 13 eligibility criteria of the n2c2 2018 challenge, track 1.
task: cohort
language: en

lists:
  abdominal-operation: [
    laparotomy, ex lap, exlap, celiotomy, laparoscopy, laparoscopic surgery, abdominal surgery, abdominal operation,
    abdominal exploration, appendectomy, appendicectomy, appy, cholecystectomy, lap chole, open chole, s/p chole, CCY,
    cholecystostomy, choledocho jejunostomy, choledochojejunostomy, hepaticojejunostomy, hepatectomy, splenectomy,
    pancreatectomy, pancreaticoduodenectomy, whipple procedure, s/p whipple, colectomy, hemicolectomy, proctocolectomy,
    sigmoidectomy, proctectomy, ileocecectomy, cecectomy, low anterior resection, abdominoperineal resection, colostomy,
    ileostomy, jejunostomy, gastrojejunostomy, hartmann procedure, hartmann's, gastrectomy, antrectomy, billroth,
    vagotomy, pyloroplasty, pyloromyotomy, fundoplication, nissen, esophagectomy, esophagogastrectomy, gastric bypass,
    gastroplasty, gastric band, gastric banding, gastric stapling, gastric sleeve, lap band, roux en y, RYGB,
    bariatric surgery, enterolysis, omentectomy, hysterectomy, TAH, TAHBSO, BSO, LAVH, TVH, oophorectomy,
    salpingectomy, salpingoophorectomy, ovarian cystectomy, uterine myomectomy, abdominal myomectomy, tubal ligation,
    BTL, cesarean, caesarean, cesarian, c section, nephrectomy, nephroureterectomy, adrenalectomy, pyeloplasty,
    radical cystectomy, cystoprostatectomy, ileal conduit, radical prostatectomy, retropubic prostatectomy,
    aortobifemoral, aorto bifemoral, aortobifem, aorto bifem, aortofemoral bypass, aortobiiliac,
    bowel obstruction, small intestinal obstruction, SBO, PSBO]
  abdominal-organ: [
    bowel, intestine, intestinal, colon, colonic, sigmoid, ileal, ileum, ileocecal, ileocolic, cecal, jejunal, gastric,
    stomach, gallbladder, gall bladder, appendix, spleen, liver, hepatic, pancreas, pancreatic, uterus, ovary, ovaries]

  infarction: [
    myocardial infarct*, heart attack, MI, AMI, IMI, ASMI, STEMI, NSTEMI, NQWMI, NQMI, SEMI, AWMI, IWMI,
    q wave infarct*, subendocardial infarct*, inferior infarct*, inferior wall infarct*, anterior wall infarct*,
    anteroseptal infarct*, anterolateral infarct*, inferolateral infarct*, inferoposterior infarct*, apical infarct*]
  not-infarction: [
    semi rigid, semi fowler*, semi urgent, semi elective, semi retired, romi, r/o mi, r/o for mi, rule out mi,
    mi protocol, mi prophylaxis, mi prevention, risk of mi, risk for mi, prevent mi, detroit mi]
  # Synonyms count as one drug.
  coronary-drug: [
    aspirin | ASA | ECASA | ecotrin | acetylsalicylic acid, clopidogrel | plavix, prasugrel | effient,
    ticagrelor | brilinta, ticlopidine | ticlid, metoprolol | lopressor | toprol, atenolol | tenormin,
    carvedilol | coreg, propranolol | inderal, nadolol | corgard, bisoprolol | zebeta, nebivolol | bystolic,
    labetalol | normodyne | trandate,
    nitroglycerin | nitroglycerine | NTG | TNG | SLNTG | nitrostat | nitroquick | nitro | nitropaste | nitrodur,
    isosorbide | imdur | isordil | ismo | monoket | ISMN | ISDN, ranolazine | ranexa,
    atorvastatin | lipitor | caduet, simvastatin | zocor | vytorin, pravastatin | pravachol, rosuvastatin | crestor,
    lovastatin | mevacor, fluvastatin | lescol, ezetimibe | zetia, amlodipine | norvasc,
    diltiazem | cardizem | tiazac | cartia, verapamil | calan, nifedipine | procardia | adalat, felodipine | plendil,
    lisinopril | zestril | prinivil, enalapril | vasotec, captopril | capoten, ramipril | altace, quinapril | accupril]
  coronary-disease: [
    "{infarction}", CAD, ASCVD, ASHD, IHD, ACS, coronary artery disease, coronary disease, coronary heart disease,
    coronary atherosclerosis, coronary syndrome, ischemic heart disease, ischemic cardiomyopathy, angina, anginal, CABG,
    coronary artery bypass, coronary bypass, PTCA, PCI, coronary stent*, cardiac stent*, coronary angioplasty,
    vessel disease, 3VD, 2VD, myocardial ischemia]

  supplement: [
    multivitamin, multi vitamin, multivit*, multi vit, MVI, MVT, vitamin, centrum, theragran, nephrocap, nephrovite,
    nephro vite, ocuvite, preservision, vit a, vit b, vit b6, vit b12, vit c, vit e, b complex, cyanocobalamin,
    ascorbic acid, folic acid, foltx, thiamine, pyridoxine, riboflavin, biotin, beta carotene, lutein,
    calcium carbonate, calcium citrate, caco3, ca carbonate, oscal, os cal, caltrate, citracal, viactiv,
    ferrous sulfate, ferrous sulphate, ferrous gluconate, ferrous fumarate, feso4, fe sulfate, iron sulfate, niferex,
    feosol, slow fe, potassium chloride, kcl, k dur, kdur, klor con, micro k, slow k, magnesium oxide, mag oxide, mag ox,
    magnesium gluconate, slow mag, zinc sulfate, chromium picolinate, fish oil, omega 3, lovaza, cod liver oil,
    flaxseed, flax seed, glucosamine, chondroitin, coenzyme q10, co q10, coq10, co q 10, lipoic acid, ginkgo, gingko,
    ginseng, echinacea, saw palmetto, st john's wort, black cohosh, milk thistle, red yeast rice, evening primrose,
    melatonin, probiotic, acidophilus, metamucil, psyllium, glucerna, dietary supplement, nutritional supplement,
    herbal supplement, protein supplement]
  # These are also laboratory tests.
  nutrient: [
    calcium, iron, potassium, magnesium, zinc, selenium, chromium, folate, b12, b 12, b6, niacin, garlic, cinnamon, tums]
  not-supplement: [
    vitamin d, vitamin d2, vitamin d3, vitamins d, vitamin k, vitamin deficiency, vitamin b12 deficiency,
    vitamin b12 level, vitamin b 12 level, b12 deficiency, b12 level, folic acid level, folate level, thiamine level,
    iron deficiency, iron studies, calcium channel, atorvastatin calcium, rosuvastatin calcium, losartan potassium,
    diclofenac potassium, esomeprazole magnesium, magnesium hydroxide, magnesium citrate, zinc oxide, selenium sulfide,
    centrum semiovale, low potassium, potassium sparing, chondroitin sulfate sodium]

  street-drug: [
    cocaine, crack cocaine, heroin, marijuana, cannabis, methamphetamine, crystal meth, ecstasy, lsd, hallucinogen,
    speedball, illicit drug, illicit substance, illegal drug, street drug, recreational drug, illicits]
  drink: [beer, drink, glass, glasses, shot, cocktail, martini, whiskey, vodka, scotch, highball, alcoholic beverage]

  language: [
    spanish, portuguese, creole, haitian, cape verdean, french, italian, greek, russian, polish, ukrainian, german,
    albanian, armenian, bosnian, serbian, croatian, romanian, hungarian, yiddish, hebrew, arabic, farsi, persian,
    turkish, somali, amharic, swahili, hindi, urdu, punjabi, gujarati, bengali, tamil, nepali, chinese, cantonese,
    mandarin, toisanese, vietnamese, cambodian, khmer, laotian, hmong, thai, korean, japanese, tagalog, indonesian]
  relative: [wife, husband, spouse, daughter, son, sister, brother, niece, nephew, family, granddaughter, grandson]

criteria:
  ABDOMINAL:
    description: History of intra-abdominal surgery, intestinal resection or small bowel obstruction
    otherwise: not met
    any:
      - terms: ["{abdominal-operation}"]
        patterns:
          - '{abdominal-organ} (resection|surgery|removal|(was |were )?(removed|resected|taken out))\b'
          - '\b(resection|removal) of (the |his |her |a )?(small |large |left |right )?(bowel|colon|sigmoid|ileum|stomach|gall ?bladder|appendix|spleen|uterus|ovary|kidney)\b'
          - '\b(kidney|renal|liver|pancreas|pancreatic) (transplant(ation)?|allograft|tx)\b'
          - '\b(aaa|abdominal (aortic )?aneurysm),? (s/p |status post )?(open )?(repair|resection)|\brepair of (an? )?(aaa|abdominal aortic)'
        exclude: [
          transplant evaluation, transplant list, transplant candidate, transplant workup, transplant clinic,
          transplant service, transplant team, transplant center, large bowel obstruction]
        unless:
          - '\b(candidate|evaluat\w+|work-?up|listed|waiting|referred|scheduled) for\b|\bawait|\b(considering|interested in|encouraged \w+ to have|advised to have)\b'
          - '\b(born|delivered) (\w+ ){0,4}(by|via) (\w+ )?(c.section|ca?esar)|\b(will|may|might|would) (need|require|undergo)\b'

  ADVANCED-CAD:
    description: "Two or more of: two drugs for coronary disease, a past infarction, current angina, ischemia"
    otherwise: not met
    at_least: 2
    of: [two coronary drugs, any infarction, current angina, ischemia]
  two coronary drugs:
    hidden: true
    description: Most of these drugs also treat hypertension or diabetes, so coronary disease must be named too
    all:
      - terms: ["{coronary-drug}"]
        count: 2
        exclude: [asa class, asa classification, asa i, asa ii, asa iii, asa score, 5 asa]
        skip_sections: [allergies]
        unless: ['\ballergic to|\ballergies:|\bintolerant (to|of)']
      - {terms: ["{coronary-disease}", ischemia], exclude: ["{not-infarction}"]}
  any infarction:
    hidden: true
    terms: ["{infarction}"]
    exclude: ["{not-infarction}"]
    unless: ['\brisks?\b[^.]{0,150}\b(death|bleeding|infection)\b|\brisks? (of|include)\b|\bruled? out\b']
  current angina:
    hidden: true
    terms: [angina, anginal]
    patterns:
      - '\b(exertional|substernal|retrosternal|crushing) (chest (pain|pressure|discomfort|tightness)|cp)\b|\bsscp\b'
      - '\bchest (pain|pressure|discomfort|tightness) (on|with) (minimal )?(exertion|exercise|walking)'
    exclude: [ludwig's angina, ludwig angina, intestinal angina, anti anginal, angina free, prn angina]
    skip_sections: [medications]
    within: 6 months
  ischemia:
    hidden: true
    terms: [ischemia, ischaemia, ischemic cardiomyopathy, ischemic heart disease]
    patterns:
      - '\bischemic (ekg |ecg |st |t.wave )changes|\breversible (\w+ ){0,3}defect'
      - '\bpositive (exercise |nuclear |cardiac )?(stress|ett|mibi|thallium|treadmill)\b|\b(stress test|ett|mibi) (was |is )?positive'
    unless:
      - '\b(cerebr\w+|brain|white matter|stroke|tia|microvascular|mesenter\w+|bowel|colon\w*|limb|legs?|foot|toes?|extremit\w+|digital|retin\w+|optic|flap|tourniquet|cold|warm)\b'
      - '\b(evaluat\w+|assess\w*|look|test\w*|non-?diagnostic|equivocal|indeterminate) for (\w+ )?ischemia'

  ALCOHOL-ABUSE:
    description: Current alcohol use over the weekly recommended limits
    learn:
      positive:
        otherwise: not met
        all: [heavy drinking, {not: stopped drinking}]
      negative:
        any: [stopped drinking, little drinking]
  heavy drinking:
    hidden: true
    terms: [
      alcohol abuse, etoh abuse, ethanol abuse, alcoholism, alcohol dependence, etoh dependence, alcohol use disorder,
      abuses alcohol, drinks heavily, drinking heavily, heavy drinker, heavy drinking, heavy alcohol, heavy etoh,
      excessive alcohol, excessive etoh, excessive drinking, binge drink*, drinks too much, drinking problem,
      is an alcoholic, chronic alcoholic]
    patterns:
      - '\b([3-9]|[12]\d|three|four|five|six|seven|eight|ten|twelve) (alcoholic |mixed )?(beers|drinks|shots|cocktails|martinis|(glasses|cups|cans|bottles|shots) of (wine|beer|vodka|whiskey|rum|gin|scotch)( or \w+)?)( ?/ ?| (a|per|each|every) )(day|night|evening)\b'
      - '\b([3-9]|[12]\d|three|four|five|six) (beers|drinks|glasses of wine) (daily|nightly|qd)\b'
      - '\b(1[5-9]|[2-9]\d) {drink}( ?/ ?| (a|per|each) )(week|wk)\b'
      - '\b((pint|fifth|quart|liter|bottle|case)s? of (vodka|whiskey|gin|rum|scotch|liquor|wine|beer)|(six|6|twelve|12).packs?( of beer)?)(( ?/ ?| (a|per|each|every) )(day|night)| daily| nightly)\b'
    exclude: [6 packs per day, 6 packs a day]
    historical: no
    unless:
      - '\b(quit|stopped|sober|sobriety|abstinent|former\w*|remote|in (the )?past|until|prior to that|previous\w*|used to|years ago|remission|recover\w+)\b'
      - '\b(avoid|risks? of|coffee|tea|soda)\b|\b(past|prior) (heavy |history of )?(alcohol|etoh)'
  stopped drinking:
    hidden: true
    patterns:
      - '\b(quit|stopped|gave up) (drinking|alcohol|etoh)\b|\bno longer drinks\b|\bsober (for|since|x)|\byears? (of )?sob(er|riety)\b'
      - '\b(no|not had a|not had any) (alcohol|etoh|drinks?) (in|for|since|x) ?(\w+ ){0,2}(years?|yrs?|months)\b'
    negated: any
  little drinking:
    hidden: true
    patterns:
      - '\b(denies|no|never|rare|occasional|social|minimal) (any |use of )?(alcohol|etoh)\b|\bnon-?drinker\b'
      - '\b(alcohol|etoh)( use)? ?[:-] ?(none|no|never|denies|rare|social|occ)|\b(does not|doesn.t) drink\b|\bdrinks (alcohol )?(socially|rarely|occasionally)'
    negated: any

  ASP-FOR-MI:
    description: Use of aspirin to prevent myocardial infarction
    otherwise: not met
    any:
      - terms: [aspirin, ASA, ECASA, ecotrin, acetylsalicylic acid, bufferin]
        exclude: [
          asa class, asa classification, asa i, asa ii, asa iii, asa iv, asa score, asa physical, asa grade, 5 asa,
          aspirin containing, aspirin product, aspirin like, aspirin free, non aspirin]
        skip_sections: [allergies]
        unless:
          - '\b(allergic to|allerg(y|ies)( to|:)|intoleran\w+ (to|of)|avoid\w*|refrain from|(not|cannot|can.t|unable to) (take|tolerate)) (\w+,? ){0,3}(aspirin|asa)\b'
          - '\b(aspirin|asa) (allergy|intolerance|sensitivity|overdose|causes)|\banesthesia\b|^all:'
          - '\b(aspirin|asa)( ([\d.-]+|\d*mg|po|p\.o\.|tabs?|tablets?|q\.?\d\S*))* (prn|p\.r\.n|as needed|for (\w+ )?(headaches?|pain|arthritis|fever))\b'
      # A preventive dose counts in any section: one of allergies can run on under an unknown title.
      - patterns: ['\b(aspirin|asa|ecasa|ecotrin) (ec )?(81|162|325 ?(mg)? ?(po )?(qd|daily))']
        unless: ['\b(allerg\w+|avoid|not take|prn|p\.r\.n)\b']

  CREATININE:
    description: Serum creatinine above the upper limit of normal, taken as 1.5 mg/dL or more as in the paper
    otherwise: not met
    any:
      - terms: [creatinine, creat, cre, cr, crea, scr, crt]
        exclude: [
          creatinine clearance, cr clearance, creat clearance, cr cl, creatinine kinase, creatinine ratio, cr ratio,
          urine creatinine, urinary creatinine, urine creat, urine cr, ur creat, u cr, albumin/creatinine, alb/cre,
          alb/creat, microalb/creat, microalbumin/creatinine, malb/creat, protein/creatinine, ambien cr, sinemet cr,
          paxil cr, coreg cr, norpace cr, dynacirc cr]
        negated: any  # a number stands, whatever is said beside it
        uncertain: any
        family: any
        value: {unit: mg/dL, min: 1.5, plausible: [0.2, 20], molar_mass: 113.12}
      - patterns:
          - '\b(elevated|increased|rising|high|worsening|(rise|bump|increase|elevation) (in|of)( his| her| the)?) (serum |bun (and|&) |bun/)?(creatinine|creat|cr)\b'
          - '\b(creatinine|creat|cr) (is |was |has been |remains )?(\w+ly )?(elevated|elevation)\b'
        exclude: [creatinine kinase, creatinine clearance, creatinine phosphokinase]

  DIETSUPP-2MOS:
    description: A dietary supplement, other than vitamin D, in the past 2 months
    otherwise: not met
    any:
      - terms: ["{supplement}"]
        patterns:
          - '{nutrient} (supplement\w*|replacement|tablets?|tabs?|pills?|injections?|shots?|(with|plus|\+|and) (vit(amin)? )?d)\b'
          - '\b(takes|taking|continue|start(ed)?( on)?|supplemental|oral) {nutrient}'
          - '{nutrient} [\d,.]+ ?(mg|mcg|meq)s? (po|p\.o|by mouth|q\.?d|daily|b\.?i\.?d|t\.?i\.?d|a day|once|twice|im)\b'
        exclude: ["{not-supplement}"]
        skip_sections: [labs, results]
        unless: ['\ballergies:|\b(allergic to|levels?|(was|were|is|are) normal|pending|tsh|ferritin|pg/ml|ng/ml|infusion|saline|d5\w*|rich in)\b']
        within: 2 months
      - terms: ["{nutrient}"]
        exclude: ["{not-supplement}"]
        sections: [medications, present medications, medications at home, meds on admission]
        unless: ['\b(levels?|sodium \d+|bun|creatinine|chloride \d+|mmol|mg/dl)\b|\b(calcium|potassium|magnesium):? \d\.\d']
        within: 2 months

  DRUG-ABUSE:
    description: Drug abuse, current or past
    learn:
      positive:
        otherwise: not met
        any:
          - terms: [
              polysubstance, drug addict*, drug dependence, IVDU, IVDA, iv drug use*,
              intravenous drug use*, injection drug use*, narcotic abuse, narcotic addiction, opioid abuse, opiate abuse,
              opioid dependence, opiate dependence, opioid use disorder, benzodiazepine abuse, amphetamine abuse,
              methadone maintenance, methadone clinic, substance abuser, drug abuser, heroin, crack cocaine, crystal meth]
            patterns:
              - '\b(use[sd]|using|smoke[sd]|smoking|snort\w+|inject(s|ed)|abuse[sd]|abusing|(use|abuse|history|hx) of|h/o|addicted to|experimented with|positive for) ((iv|intravenous|intranasal|some|both|chronic|heavy|daily|prior|past|remote|(alcohol|etoh|tobacco),?( and)?) ){0,2}{street-drug}'
              - '{street-drug} (use|user|usage|abuse|abuser|addict\w*|dependenc\w+|habit|overdose|in the past)\b'
            exclude: [occasional marijuana, rare marijuana, medical marijuana]
            unless:
              - '\b(pledgets?|topical|nasal|packing|anesthe\w+|unknown|risks? of|avoid|educat\w+)\b|\d ?%'
              - '\b(use|abuse|drugs?) ?[:-] ?(none|no|never|denie[sd]|negative)\b'
          - terms: [drug abuse, substance abuse]
            exclude: [substance abuse history, drug abuse history, drug abuse screen, substance abuse counselor]
            unless: ['\babuse ?:|\b(unknown|rule out|risks? of|educat\w+)\b']  # before a colon it is only a title
          - {terms: [cocaine, methamphetamine], sections: [social history, past history]}
      negative:
        patterns:
          - '\b(denies|denied|no|never|negative for|does not use)\b[^.\n]{0,40}({street-drug}|\b(ivdu|ivda|(drug|substance) (use|abuse))\b)'
          - '\b(drugs?|illicits?)( use)? ?[:-] ?(none|no|never|denies)\b'
        negated: any

  ENGLISH:
    description: Speaks English, unless a note says otherwise
    otherwise: met
    rules:
      - weight: -2
        patterns:
          - '{language}(\s|-|\s-\s)(only[ -])?speak(ing|er)\b|\bspeaks? (only |mostly |mainly |primarily )?{language}'
          - '\b(primary|preferred|native|first) language( is|:) {language}|\blanguage: {language}|{language} only\b'
      - weight: -3
        negated: any
        patterns:
          - '\bnon[ -]?english\b|\b(not|n.t|unable to|cannot) (speak|understand) (any |much )?english'
          - '\b(speaks?|understands?) (no|(very )?little|minimal) english|\b(limited|poor|minimal|broken) english|\benglish is (very )?(limited|poor)'
      - weight: -2
        terms: [interpreter, interpretor, translator, language barrier, language line]
        exclude: [sign language interpreter, asl interpreter]
        unless: ['\b(works?|worked|working|employed|retired|job) (\w+ )?(as )?(an? )?(\w+ )?(interpreter|translator)']
        family: any
      - weight: -2
        patterns:
          - '{relative},? (who |is |was |to )?(translat|interpret)(es|s|ed|ing|e)?\b|\b(translat|interpret)(ed|ion) by (his |her |the )?{relative}'
          - '\b(interview|visit|history|exam)\w* (was )?(conducted|obtained|done) in {language}|\bexplained (\w+ ){0,3}in {language}'
        family: any
      - weight: 3
        patterns:
          - '\bbilingual\b|\bfluent (in )?english|\bspeaks (good|fluent|excellent) english|\b(speaks|understands) english'
          - '\benglish and {language}|{language} and english'

  HBA1C:
    description: Any HbA1c value from 6.5 to 9.5%
    otherwise: not met
    any:
      - terms: [
          hba1c, hgba1c, hga1c, hgbaic, hbaic, hgaic, ha1c, a1c, a1cs, hb a1, hemoglobin aic, hgb aic, glycohemoglobin,
          glycosylated hemoglobin, glycated hemoglobin, glycated haemoglobin, glycosylated hgb, glyco hgb]
        negated: any
        uncertain: any
        family: any
        value: {unit: "%", min: 6.5, max: 9.5, plausible: [3, 20]}

  KETO-1YR:
    description: A diagnosis of ketoacidosis in the past year
    otherwise: not met
    any:
      - terms: [ketoacidosis, keto acidosis, DKA, ketoacidotic]
        unless: ['\b(risk|prevent\w*|educat\w+|warn\w+)\b']
        within: 1 year

  MAJOR-DIABETES:
    description: "A major complication of diabetes: amputation, kidney damage, skin condition, retinopathy, nephropathy or neuropathy"
    otherwise: not met
    any:
      - patterns:
          - '\b(diabetic|dm) (\w+ ){0,2}(\w*neuropath|retinopath|nephropath|ulcer|dermopath|amyotroph|gastropar|macul|glomerulo)\w*'
          - '\bdiabetic (foot (infection|wound)|(kidney|renal|eye) disease)|\bnecrobiosis lipoidica|\bkimmelstiel|\btriopathy'
      - all: [complication, diabetes]
  diabetes:
    hidden: true
    terms: [
      diabetes, diabetic, DM, DM1, DM2, DMII, T1DM, T2DM, IDDM, NIDDM, AODM, metformin, glucophage, glyburide, glipizide,
      lantus, nph insulin, humalog, novolog]
    exclude: [diabetes insipidus, gestational diabetes, pre diabetes, borderline diabetes, robitussin dm]
  complication:
    hidden: true
    terms: [
      retinopathy, NPDR, PDR, BDR, macular edema, panretinal photocoagulation, vitreous hemorrhage, neuropathy,
      polyneuropathy, neuropathic ulcer, gastroparesis, charcot foot, charcot joint, charcot arthropathy, nephropathy,
      glomerulosclerosis, microalbuminuria, macroalbuminuria, chronic kidney disease, chronic renal insufficiency,
      chronic renal failure, chronic renal disease, end stage renal, end stage kidney, CKD, CRI, ESRD, hemodialysis,
      peritoneal dialysis, amputation, amputated, BKA, gangrene]
    patterns:
      - '\b(foot|toe|heel|plantar|metatarsal|non-?healing) (ulcer\w*|wound)|\bulcer\w* (on|of) (the |his |her )?(left |right )?(great )?(foot|toe|heel)'
    exclude: [
      hypertensive retinopathy, retinopathy of prematurity, optic neuropathy, ulnar neuropathy, median neuropathy,
      femoral neuropathy, entrapment neuropathy, alcoholic neuropathy, contrast nephropathy, contrast induced nephropathy,
      dye nephropathy, iga nephropathy, traumatic amputation]
    unless:
      - '\b(risks? (of|for|include)|screen\w* for|prevent\w*|monitor\w* for|check for)\b'
      - '(pathy|disease|failure),? (\w+ )?(secondary to|due to|from) (hiv|chemo\w*|alcohol|lupus|polycystic|lithium)'

  MAKES-DECISIONS:
    description: Makes their own medical decisions, unless a note says otherwise
    otherwise: met
    rules:
      - weight: -4
        negated: any
        family: any
        patterns:
          - '\b(unable to|cannot|can.t|not able to|incapable of|not (competent|capable) (to|of)) (make|making) (\w+ ){0,3}decisions'
          - '\b(lacks?|lacking|not have|without) (the )?(decision.making |decisional )?capacity (to (make|consent|decide)|for (\w+ )?decision)|\blacks (decision.making |decisional )?capacity'
          - '\b(deemed|declared|found|mentally|legally) incompetent|\bproxy (\w+ ){0,2}(invoked|activated)'
          - '{relative} (\w+ )?(makes|is making) (\w+ ){0,3}decisions'
        unless: ['\b(if|in the event|in case|should)\b']
      - weight: -2
        patterns:
          - '\b(severe|advanced|end.stage|profound|moderate|significant) (\w+ |alzheimer.s )?(dementia|cognitive impairment)|\b(severe|advanced|end.stage) alzheimer|\bseverely demented'
      - weight: -2
        terms: [mental retardation, mentally retarded, intellectual disability, vegetative state, court appointed guardian]
        patterns:
          - '\b(has|under) (a )?(legal )?(guardian(ship)?|conservator(ship)?)\b'
          - '\bconsent (was )?(obtained from|given by|signed by)[^.]{0,50}(power of attorney|proxy)'
      - weight: -2
        terms: [dementia, demented, alzheimer*]
        exclude: [mild dementia, early dementia, mild alzheimer*, early alzheimer*, dementia rating, dementia scale]
        unless: ['\b(care ?giver|caretaker|cares for|caring for|care of|screen\w*|risk|evaluat\w+|work-?up)\b']
      - weight: 3
        patterns: ['\b(makes|able to make|making) (his|her|their) own (\w+ ){0,2}decisions|\bhas (decision.making |full )?capacity\b']
      - weight: 2
        patterns: ['\blives (alone|independently)\b']

  MI-6MOS:
    description: A myocardial infarction in the past 6 months
    otherwise: not met
    any:
      - patterns:
          - '\b(acute|recent|new|evolving|ruled in for( an?)?|admitted (\w+ ){0,3}(with|for)( an?)?) ([\w-]+ ){0,4}{infarction}'
          - '\bn?stemi\b|\b(non.)?st.(segment.)?elevation {infarction}'
        exclude: ["{not-infarction}"]
        skip_sections: [past history, problems]
        unless: ['\b(old|remote|ago|in the past|risks?|ruled? out)\b']
        within: 6 months
      # Elsewhere only a date tells a new infarction from an old one.
      - terms: ["{infarction}"]
        exclude: ["{not-infarction}"]
        near:
          - '{infarction}[^,;]{0,25}(\b\d\d?/\d\d|\b(jan|feb|march|april|may \d|june|july|aug|sept|oct|nov|dece)|\b(days?|weeks?|months?) ago|\blast (week|month))'
        within: 6 months

eligible:
  include: [HBA1C, ENGLISH, MAKES-DECISIONS]
  exclude: [ALCOHOL-ABUSE, DRUG-ABUSE, KETO-1YR, MI-6MOS, CREATININE]

examples:
  - text: "Past surgical history: appendectomy, and a small bowel resection in 2004."
    expect: {ABDOMINAL: met}
  - text: "She is being evaluated for a kidney transplant. She was born by cesarean."
    expect: {ABDOMINAL: not met}
  - text: "Coronary artery disease, with a myocardial infarction in 2010. He takes aspirin 81 mg daily and metoprolol."
    date: 2020-06-01
    expect: {ADVANCED-CAD: met, ASP-FOR-MI: met, MI-6MOS: not met}
  - text: "Hypertension, on lisinopril and amlodipine. No angina. Allergic to aspirin."
    expect: {ADVANCED-CAD: not met, ASP-FOR-MI: not met}
  - text: "Admitted with an acute NSTEMI. Creatinine 2.1 mg/dL. HbA1c 8.2%."
    expect: {MI-6MOS: met, CREATININE: met, HBA1C: met}
  - text: "His father had an acute MI. Creatinine 0.9, creatinine clearance 85. HbA1c 11.4%."
    expect: {MI-6MOS: not met, CREATININE: not met, HBA1C: not met}
  - text: "She takes fish oil and a multivitamin."
    expect: {DIETSUPP-2MOS: met}
  - text: "She takes vitamin D. Calcium 9.1, potassium 4.2."
    expect: {DIETSUPP-2MOS: not met}
  - text: "Spanish-speaking man with severe dementia, seen with an interpreter."
    expect: {ENGLISH: not met, MAKES-DECISIONS: not met}
  - text: "She is fluent in English and Spanish, and cares for her husband, who has dementia."
    expect: {ENGLISH: met, MAKES-DECISIONS: met}
  - text: "Type 1 diabetes with retinopathy, admitted in DKA."
    expect: {MAJOR-DIABETES: met, KETO-1YR: met}
  - text: "Type 2 diabetes, without neuropathy or retinopathy. We discussed the risk of ketoacidosis."
    expect: {MAJOR-DIABETES: not met, KETO-1YR: not met}
  - notes:
      - {text: Admitted in DKA., date: 2018-02-10}
      - {text: Doing well on insulin., date: 2020-06-01}
    expect: {KETO-1YR: not met}
  # These two criteria are learned, so only `--model` checks them.
  - text: "He drinks six beers a day, and uses cocaine."
    expect: {ALCOHOL-ABUSE: met, DRUG-ABUSE: met}
  - text: "He quit drinking ten years ago. Denies illicit drug use."
    expect: {ALCOHOL-ABUSE: not met, DRUG-ABUSE: not met}
