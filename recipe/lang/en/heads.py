"""The English nouns and verbs that keep a cue for themselves, and those that pass it on."""

import re

from recipe.core.wording.notation import words
from recipe.core.wording.qualifiers import Heads

HEADS = Heads(
    item_ends=words(", ; : ( $ ^ or nor and as including like namely"),
    links=words("of for in from about regarding to on with by"),
    bare_links=words("of for in from"),
    weak_links=words("in to on with by"),
    source_links=words("from about regarding"),
    possessives=words("his her their my your this these those known"),
    articles=words("the"),
    noun_opens=words("no without any a an the of for possible probable suspected"),
    hedges=words(
        """suggest suggests suggesting suggestive indicate indicating indicative consistent compatible concerning
        suspicious new evidence sign signs"""
    ),
    effects=words(
        """manage manages managing triggers help helps helped helping relieve relieves relieved relieving alleviate
        alleviates alleviated ease eases eased improve improves improved improving respond responds responded responding
        response responsive tolerate tolerates tolerated tolerating cure cures cured heal resolve eradicate shrink
        shrank shrunk lessen worsen worsens worsened aggravate aggravates aggravated exacerbate affect affects bother
        bothers bothered touch touched touching explain explains account treat treats treating controlling controls stop
        stopped discontinue discontinued interrupt miss missed missing skip skipped quit wean weaned improvement
        benefit"""
    ),
    opaque=words(
        """related attributable referable outlook progression worsening deterioration aggravation exacerbation
        exacerbations flare flares flareup decompensation complication complications sequela sequelae consequence
        consequences change changes increase decrease enlargement extension spread reduction regression resolution
        remission effect effects reaction reactions toxicity impact cause causes etiology aetiology explanation reason
        trigger triggers origin treatment treatments therapy therapies medication medications medicine medicines meds
        drug drugs tablet tablets pill pills inhaler inhalers anything nothing antibiotics analgesia insulin steroids
        anticoagulation chemotherapy radiation radiotherapy surgery operation intervention resection excision repair
        removal management care help attention follow followup specialist doctor hospitalized hospitalised
        hospitalization hospitalizations admission admissions intubated problems problem trouble issues difficulty
        control relief"""
    ),
    transparent=words(
        """evidence sign signs symptom symptoms history hx finding findings feature features stigmata suggestion
        indication indications criteria diagnosis diagnoses episode episodes case cases record report reports mention
        documentation complaint complaints complain complains complained suffer suffers suffered suffering aware
        presence persistence idea development onset appearance occurrence recollection trace traces kind type form any
        none one all either neither both suggestive indicative typical diagnostic characteristic suspicious suspicion
        concern need risk risks benefits possibility option options test tests tested testing screen screened screening
        serology pcr swab assay positive negative expression overexpression amplification mutation staining detection
        use intake administration dose doses cycle cycles course start initiation completion rest remainder candidate
        eligible suitable fit ready schedule scheduled date consent referral favor favour prevention vaccine vaccinated
        vaccination shot involvement invasion infiltration fracture fractures lesion lesions mass masses metastasis
        metastases cancer carcinoma tumor tumour abnormality abnormalities disease thrombosis stenosis visualization"""
    ),
    returns=words("recurrence recurrences relapse relapses return reactivation"),
    searches=words(
        """test tests testing tested screen screening screened serology serologies pcr culture cultures workup search
        swab smear stain stains assay panel biopsy scan imaging"""
    ),
    attaches=words("with"),
    markers=words(
        """coagulase er pr pgr hr her neu erbb cerbb erb estrogen oestrogen progesterone hormone receptor receptors
        triple node nodes nodal margin margins egfr alk ros kras nras ras braf brca idh mgmt pd pdl msi jak bcr abl
        philadelphia ph flt npm kit cd hla rf ccp acpa rheumatoid anca ana dsdna achr musk hbeag hbe marker markers hpv
        ebv pet psa"""
    ),
    disease=re.compile(
        r"(?:cancer|tumou?r|oma|itis|emia|osis|pathy|disease|syndrome|neoplasm|lupus|myasthenia)s?\b"
        r"|\b(?:dcis|idc|ilc|nsclc|aml|cml|cll|ra|sle|tb|sepsis|pneumonia|infection|fever|hepatitis|abscess)\b"
    ),
    preventable=re.compile(
        r"\b(?:flu|influenza|covid|coronavirus|sars|hepatitis|hep|hbv|hav|shingles|zoster|varicella|chicken ?pox"
        r"|measles|mumps|rubella|tetanus|diphtheria|pertussis|whooping|polio\w*|pneumo\w+|mening\w+|hpv|papilloma\w*"
        r"|rabies|typhoid|yellow fever|cholera|rotavirus|rsv|tuberculosis|tb|smallpox|mpox|anthrax|encephalitis"
        r"|dengue|malaria)\b"
    ),
)
