"""The built-in `site` and `histology`. Each case is a patient's one note, then the two values."""

import pytest

RECIPE = "task: variables\ninclude: [site, histology]"
ENGLISH = [
    ("Left breast, mastectomy: invasive ductal carcinoma, with ductal carcinoma in situ.", "C50", "8500/3"),
    ("Breast, core biopsy: ductal carcinoma in situ.", "C50", "8500/2"),
    ("Breast, excision: invasive carcinoma, with DCIS.", "C50", None),
    ("Colon, right, resection: mucinous adenocarcinoma.\nLiver, biopsy: metastatic adenocarcinoma.", "C18", "8480/3"),
    ("Adenocarcinoma of the lung with liver metastases and metastases to the brain.", "C34", "8140/3"),
    ("Squamous cell carcinoma of the larynx invading the thyroid.\nThyroid, excision: benign.", "C32", "8070/3"),
    ("Renal cell carcinoma (4 cm), clear cell type. Ureter: negative for carcinoma.", "C64", "8310/3"),
    ("Kidney, nephrectomy: renal cell carcinoma.", "C64", None),
    ("Thyroid, lobectomy: papillary carcinoma.", "C73", "8260/3"),
    ("Medullary carcinoma of the thyroid.", "C73", "8345/3"),
    ("Her mother had ovarian cancer. Biopsy shows gastric adenocarcinoma.", "C16", "8140/3"),
    ("No evidence of prostate cancer or melanoma.", None, None),
    ("Nephrectomy after a road accident. The liver is normal.", None, None),
    ("CT shows a lung nodule; a tumor is not excluded.", None, None),
    ("Testis, orchiectomy: mixed germ cell tumor, with embryonal carcinoma and yolk sac tumor.", "C62", "9085/3"),
    ("Brain, resection: astrocytoma, WHO grade III.", "C71", "9401/3"),
    ("Dedifferentiated liposarcoma of the retroperitoneum.", "C48", "8858/3"),
    ("Skin, back, excision: superficial spreading melanoma, Breslow 1.2 mm.", "C44", "8743/3"),
    ("Acute myeloid leukemia, in first remission.", "C42", "9861/3"),
    ("Non-small cell lung cancer. Biopsy: squamous cell carcinoma.", "C34", "8070/3"),
    ("Small cell carcinoma of the lung.", "C34", "8041/3"),
    ("Colorectal adenocarcinoma.", None, "8140/3"),
    ("Prostate, biopsy: adenocarcinoma.", "C61", None),
    ("Rectal adenocarcinoma with a mucinous component.", "C20", None),
    ("Breast cancer. Lung cancer.", None, None),
    ("Adenocarcinoma of the colon. Adenocarcinoma. ICD-O: C19.9, 8263/3.", "C19", "8263/3"),
    ("Tumor in blocks C10 and C12.", None, None),
]
FRENCH = [
    ("Carcinome canalaire infiltrant du sein gauche, avec métastases hépatiques et osseuses.", "C50", "8500/3"),
    ("Carcinome infiltrant de type non spécifique du sein droit.", "C50", "8500/3"),
    ("Adénocarcinome bronchique de stade IV. Lésion surrénalienne secondaire.", "C34", "8140/3"),
    ("Carcinome pulmonaire non à petites cellules.", "C34", "8046/3"),
    ("Cancer bronchique à petites cellules.", "C34", "8041/3"),
    ("Carcinome rénal à cellules claires, envahissant la surrénale.", "C64", "8310/3"),
    ("Adénocarcinome prostatique Gleason 7.", "C61", "8140/3"),
    ("Sa mère a eu un cancer du sein. Carcinome épidermoïde du col utérin.", "C53", "8070/3"),
    ("Carcinome séreux de haut grade de l'ovaire avec carcinose péritonéale.", "C56", "8441/3"),
    ("Adénocarcinome lieberkühnien du moyen rectum. Dossier vu au sein du comité.", "C20", "8140/3"),
    ("Remaniements nécrotiques au sein de la tumeur. Nodule tumoral au sein du parenchyme.", None, None),
    ("Foyer de carcinome épidermoïde au sein d'un ganglion.", None, "8070/3"),
    ("Adénopathie cervicale : carcinome épidermoïde de l'amygdale.", "C09", "8070/3"),
    ("Masse cervicale : lymphome de Hodgkin scléronodulaire.", None, "9663/3"),
    ("Pas d'argument pour un cancer du pancréas.", None, None),
    ("Glioblastome temporal droit.", "C71", "9440/3"),
    ("Séminome du testicule gauche.", "C62", "9061/3"),
    ("Ostéosarcome du fémur distal.", "C40", "9180/3"),
    ("Lymphome B diffus à grandes cellules de l'estomac.", "C16", "9680/3"),
    ("Carcinome urothélial de la vessie.", "C67", "8120/3"),
    ("Corticosurrénalome gauche.", "C74", "8370/3"),
    ("Mélanome choroïdien de l'œil droit.", "C69", "8720/3"),
    ("Carcinome hépatocellulaire sur cirrhose.", "C22", "8170/3"),
]


@pytest.mark.parametrize(("language", "cases"), [("en", ENGLISH), ("fr", FRENCH)])
def test_wording(ward, language, cases):
    values = ward.run(RECIPE, {f"p{place}": case[0] for place, case in enumerate(cases)}, language=language)
    wrong = []
    for place, (text, site, histology) in enumerate(cases):
        given = values.get(f"p{place}", {})
        if (given.get("site"), given.get("histology")) != (site, histology):
            wrong.append((text, given))
    assert not wrong, "\n".join(map(repr, wrong))
