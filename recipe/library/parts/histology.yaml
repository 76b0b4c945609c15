description: The tumour's type, as its ICD-O-3 morphology and behaviour, in French and English.
version: "1.0"
# A value's `terms` name it in full. Its `words` only qualify a tumour, and count beside one: "adenocarcinoma, mucinous type".
include: site

lists:
  histology_carcinoma: [carcinoma*, adenocarcinoma*, cystadenocarcinoma, cancer, carcinome, adénocarcinome, cystadénocarcinome, ADK]
  # What may also stand between a carcinoma and its kind.
  histology_link: [renal*, kidney, lung, thyroid*, ovar*, breast, gastric, colon, colorectal, prostat*, uterine, cervix, conventional,
                   predominantly, mixed, large, variant, rein, pulmonaire, poumon, bronchique, gastrique, mammaire, sein, variante, sous]

variables:
  histology:
    type: category
    description: The tumour's ICD-O-3 morphology.
    code: '\d{4}/\d'
    code_in: ['\b[89]\d{3}/[0-3]\b', '\bm-?[89]\d{3}/[0-3]\b']
    keep: commonest
    skip_sections: [family history]
    beside:
      before:
        - '{histology_carcinoma}\W+(\([^()]{1,30}\)\W+)?(({site_link}|{histology_link}|[\d.]+ ?(%|[cm]m))\W+){0,7}'
        - '\b(histologic(al)?|tumou?r) (sub)?type\W{1,4}(predominantly )?'
      after:
        - '\W+(({site_link}|{histology_link})\W+){0,4}({histology_carcinoma}|cellcarcinoma)'
        - '\W{1,3}(cell\W{1,3})?(sub)?type\b'
    not_beside:
      only a feature:
        after: ['\W{1,2}(features?|differentiation|component|areas?|changes?|metaplasia|foci)\b']
        before: ['\b(focal|focally|features of|background of|composante?|differenciation)\W{1,2}']
      in situ:
        after: ['[ ,-]+in.situ']
        before: ['\b(in.situ|non.?invasive) ']
    values:
      # Carcinomas
      8010/3:
        terms: [carcinoma NOS, carcinome SAI]
        refined_by: [8020/3, 8046/3, 8070/3, 8120/3, 8140/3, 8246/3]
      8012/3: {terms: [large cell carcinoma, carcinome à grandes cellules]}
      8013/3: {terms: [large cell neuroendocrine, neuroendocrine à grandes cellules, neuroendocrinien à grandes cellules]}
      8020/3: {terms: [undifferentiated carcinoma, carcinome indifférencié]}
      8021/3: {terms: [anaplastic carcinoma, anaplastic thyroid carcinoma, carcinome anaplasique]}
      8022/3: {terms: [pleomorphic carcinoma, carcinome pléomorphe]}
      8031/3: {terms: [giant cell carcinoma, carcinome à cellules géantes]}
      8032/3: {terms: [spindle cell carcinoma, carcinome à cellules fusiformes]}
      8033/3: {terms: [sarcomatoid carcinoma, carcinome sarcomatoïde]}
      8041/3: {words: [small cell, oat cell, à petites cellules, microcytaire, microcellulaire], terms: [SCLC, CBPC]}
      8046/3:
        words: [non-small cell, non à petites cellules, non microcytaire]
        terms: [NSCLC, CBNPC, CPNPC]
        refined_by: [8012/3, 8070/3, 8140/3]
      8050/3: {words: [papillary, papillaire], refined_by: [8130/3, 8260/3, 8441/3]}
      8051/3: {words: [verrucous, verruqueux]}
      8052/3: {terms: [papillary squamous cell carcinoma, carcinome épidermoïde papillaire]}
      8070/3:
        words: [squamous, epidermoid, épidermoïde, malpighien, squameux, cellules squameuses, spinocellulaire]
        terms: [squamous cell carcinoma*, squamouscell carcinoma, squamous carcinoma, SCC, carcinome épidermoïde]
        refined_by: [8051/3, 8052/3, 8071/3, 8072/3, 8074/3, 8083/3, 8560/3]
      8071/3: {words: [keratinizing, keratinising, kératinisant]}
      8072/3: {words: [non-keratinizing, nonkeratinizing, non-keratinising, non kératinisant]}
      8074/3: {terms: [spindle cell squamous cell carcinoma, sarcomatoid squamous cell carcinoma]}
      8082/3: {terms: [lymphoepithelial carcinoma, lymphoepithelioma, carcinome lymphoépithélial, UCNT]}
      8083/3: {terms: [basaloid squamous, "squamous cell carcinoma, basaloid", carcinome épidermoïde basaloïde]}
      8090/3: {terms: [basal cell carcinoma, carcinome basocellulaire, carcinome baso-cellulaire]}
      8120/3:
        words: [urothelial, transitional, urothéliale, transitionnel, cellules transitionnelles]
        terms: [urothelial carcinoma*, transitional cell carcinoma*, TCC, carcinome urothélial]
        refined_by: [8130/3, 8131/3]
      8123/3: {terms: [basaloid carcinoma, carcinome basaloïde]}
      8130/3: {terms: [papillary urothelial carcinoma, papillary transitional cell carcinoma, carcinome urothélial papillaire, carcinome papillaire urothélial]}
      8131/3: {terms: [micropapillary urothelial carcinoma, carcinome urothélial micropapillaire]}
      8140/3:
        terms: [adenocarcinoma, adenocarcinoma*, adeno carcinoma, adénocarcinome, ADK]
        refined_by: [8144/3, 8145/3, 8160/3, 8211/3, 8230/3, 8250/3, 8252/3, 8253/3, 8255/3, 8260/3, 8310/3, 8312/3, 8380/3, 8384/3,
                     8441/3, 8480/3, 8490/3, 8500/3, 8520/3, 8550/3, 8560/3, 8576/3, 8050/3]
      8144/3: {terms: ["adenocarcinoma, intestinal type", adenocarcinoma of intestinal type, intestinal type adenocarcinoma, adénocarcinome de type intestinal]}
      8145/3: {words: [diffuse type, type diffus], terms: [diffuse adenocarcinoma, adénocarcinome diffus, adénocarcinome gastrique diffus]}
      8160/3: {terms: [cholangiocarcinoma, cholangiocarcinome]}
      8170/3:
        terms: [hepatocellular carcinoma*, hepatoma, HCC, carcinome hépatocellulaire, hépatocarcinome, CHC]
        refined_by: [8171/3, 8180/3]
      8171/3: {terms: [fibrolamellar, fibrolamellaire]}
      8180/3: {terms: [combined hepatocellular, hepatocellular carcinoma and cholangiocarcinoma, hepatocholangiocarcinoma, hépatocholangiocarcinome]}
      8200/3: {terms: [adenoid cystic carcinoma, carcinome adénoïde kystique]}
      8201/3: {terms: [cribriform carcinoma, carcinome cribriforme]}
      8211/3: {terms: [tubular adenocarcinoma, tubular carcinoma, carcinome tubuleux, adénocarcinome tubuleux]}
      8230/3: {terms: [solid adenocarcinoma, adénocarcinome solide]}
      8240/3: {terms: [carcinoid, neuroendocrine tumor, neuroendocrine tumour, carcinoïde, tumeur neuroendocrine], refined_by: [8249/3]}
      8246/3: {words: [neuroendocrine, neuroendocrinien], refined_by: [8013/3, 8041/3, 8247/3]}
      8247/3: {terms: [Merkel cell carcinoma, carcinome à cellules de Merkel, carcinome de Merkel]}
      8249/3: {terms: [atypical carcinoid, carcinoïde atypique]}
      8250/3: {terms: [bronchioloalveolar carcinoma, lepidic adenocarcinoma, adénocarcinome lépidique, carcinome bronchiolo-alvéolaire]}
      8252/3: {terms: [non-mucinous bronchioloalveolar carcinoma, nonmucinous bronchioloalveolar carcinoma]}
      8253/3: {terms: [mucinous bronchioloalveolar carcinoma]}
      8255/3: {words: [mixed subtype]}
      8260/3:
        terms: [papillary renal cell carcinoma, papillary renal carcinoma, papillary thyroid carcinoma, chromophil,
                carcinome tubulopapillaire, carcinome tubulo-papillaire]
        refined_by: [8340/3, 8344/3]
      8290/3: {terms: [Hurthle cell carcinoma, oncocytic carcinoma, carcinome oncocytaire, carcinome à cellules de Hürthle]}
      8310/3: {words: [clear cell, cellules claires], terms: [conventional renal cell carcinoma, "renal cell carcinoma, conventional", ccRCC]}
      8312/3:
        terms: [renal cell carcinoma, RCC, carcinome à cellules rénales, hypernéphrome]
        refined_by: [8050/3, 8260/3, 8310/3, 8317/3, 8318/3, 8319/3]
      8317/3: {words: [chromophobe]}
      8318/3: {terms: [sarcomatoid renal cell carcinoma, carcinome rénal sarcomatoïde], refined_by: [8310/3, 8317/3]}
      8319/3: {words: [collecting duct], terms: [carcinome des tubes collecteurs, carcinome des canaux collecteurs, Bellini]}
      8330/3:
        terms: [follicular carcinoma, follicular thyroid carcinoma, carcinome folliculaire, carcinome vésiculaire,
                carcinome thyroïdien folliculaire, cancer folliculaire]
        refined_by: 8335/3
      8335/3: {terms: [minimally invasive follicular carcinoma, "follicular carcinoma, minimally invasive"]}
      8337/3: {terms: [insular carcinoma, poorly differentiated thyroid carcinoma, carcinome insulaire]}
      8340/3: {words: [follicular variant, variante folliculaire, variante vésiculaire]}
      8344/3: {words: [tall cell, columnar cell variant, cellules hautes]}
      8345/3: {terms: [medullary thyroid carcinoma, carcinome médullaire de la thyroïde, cancer médullaire de la thyroïde]}
      8370/3: {terms: [adrenocortical carcinoma, adrenal cortical carcinoma, corticosurrénalome, carcinome corticosurrénalien]}
      8380/3: {words: [endometrioid, endométrioïde]}
      8384/3: {words: [endocervical type], terms: [endocervical adenocarcinoma, adénocarcinome endocervical]}
      8401/3: {words: [apocrine]}
      8410/3: {words: [sebaceous, sébacé]}
      8430/3: {words: [mucoepidermoid, mucoépidermoïde, muco-épidermoïde]}
      8441/3: {words: [serous, papillary serous, serous papillary, séreux, séreux papillaire, papillaire séreux], refined_by: 8460/3}
      8460/3: {terms: [low-grade serous carcinoma, carcinome séreux de bas grade]}
      8480/3: {words: [mucinous, colloid, mucineux, colloïde], terms: [pseudomyxoma peritonei, pseudomyxome péritonéal], refined_by: [8253/3, 8482/3]}
      8482/3: {terms: [mucinous adenocarcinoma of endocervical type, "mucinous adenocarcinoma, endocervical type"]}
      8490/3: {words: [signet ring, bague à chaton, cellules en bague, cellules indépendantes]}
      8500/2: {terms: [ductal carcinoma in situ, DCIS, intraductal carcinoma, carcinome canalaire in situ, carcinome intracanalaire, CCIS],
               refined_by: [8500/3, 8520/3]}
      8500/3:
        words: [ductal, duct, no special type, NST, canalaire, type non spécifique]
        terms: [IDC, CCI, carcinome infiltrant NOS, carcinome infiltrant SAI]
        refined_by: [8507/3, 8522/3]
      8507/3: {terms: [invasive micropapillary carcinoma, carcinome micropapillaire, canalaire micropapillaire]}
      8510/3: {terms: [medullary carcinoma, carcinome médullaire], refined_by: 8345/3}
      8520/3: {words: [lobular, lobulaire], terms: [ILC], refined_by: 8522/3}
      8522/3: {words: [ductal and lobular, lobular and ductal, canalaire et lobulaire]}
      8530/3: {terms: [inflammatory carcinoma, inflammatory breast cancer, carcinome inflammatoire]}
      8540/3: {terms: [Paget disease of the nipple, maladie de Paget du mamelon]}
      8550/3: {words: [acinar, acinic cell, cellules acineuses]}
      8560/3: {words: [adenosquamous, adénosquameux]}
      8575/3: {words: [metaplastic, métaplasique]}
      8576/3: {words: [hepatoid, hépatoïde]}
      # Thymus, gonads and paraganglia
      8580/3: {terms: [thymoma, thymome], refined_by: [8581/3, 8582/3, 8583/3, 8584/3, 8585/3]}
      8581/3: {terms: [type A thymoma, "thymoma, type A", thymoma type A, thymome de type A]}
      8582/3: {terms: [type AB, thymome AB]}
      8583/3: {terms: [type B1, thymome B1, B1 thymoma]}
      8584/3: {terms: [type B2, thymome B2, B2 thymoma]}
      8585/3: {terms: [type B3, thymome B3, B3 thymoma]}
      8586/3: {terms: [thymic carcinoma, carcinome thymique]}
      8620/3: {terms: [granulosa cell tumor, granulosa cell tumour, tumeur de la granulosa, cellules de la granulosa]}
      8680/3: {terms: [paraganglioma, paragangliome]}
      8700/3: {terms: [pheochromocytoma, phaeochromocytoma, phéochromocytome]}
      9060/3: {terms: [dysgerminoma, dysgerminome]}
      9061/3: {terms: [seminoma, séminome]}
      9064/3:
        terms: [germinoma, germ cell tumor, germ cell tumour, germinome, tumeur germinale, tumeur à cellules germinales]
        refined_by: [9060/3, 9061/3, 9065/3]
      9065/3:
        terms: [non-seminomatous germ cell tumor, nonseminomatous germ cell tumor, non séminomateuse, tumeur germinale non séminomateuse]
        refined_by: [9070/3, 9071/3, 9080/3, 9100/3]
      9070/3: {terms: [embryonal carcinoma, carcinome embryonnaire], refined_by: 9085/3}
      9071/3: {terms: [yolk sac tumor, yolk sac tumour, endodermal sinus tumor, tumeur vitelline, tumeur du sac vitellin, sinus endodermique], refined_by: 9085/3}
      9080/3: {terms: [immature teratoma, malignant teratoma, tératome immature, tératome malin], refined_by: 9085/3}
      9085/3: {terms: [mixed germ cell, tumeur germinale mixte, tumeur mixte à cellules germinales]}
      9100/3: {terms: [choriocarcinoma, choriocarcinome], refined_by: 9085/3}
      # Melanomas
      8720/3: {terms: [melanoma, mélanome], refined_by: [8721/3, 8730/3, 8742/3, 8743/3, 8744/3, 8745/3, 8770/3, 8771/3, 8772/3]}
      8721/3: {terms: [nodular melanoma, nodular malignant melanoma, mélanome nodulaire]}
      8730/3: {terms: [amelanotic melanoma, mélanome achromique]}
      8742/3: {terms: [lentigo maligna melanoma, mélanome de Dubreuilh]}
      8743/3: {terms: [superficial spreading, mélanome à extension superficielle, mélanome superficiel extensif]}
      8744/3: {terms: [acral lentiginous, acrolentigineux, lentigineux acral]}
      8745/3: {terms: [desmoplastic melanoma, mélanome desmoplastique]}
      8770/3: {terms: [mixed epithelioid and spindle cell melanoma]}
      8771/3: {terms: [epithelioid cell melanoma, epithelioid melanoma, mélanome épithélioïde]}
      8772/3: {terms: [spindle cell melanoma, mélanome à cellules fusiformes]}
      # Sarcomas and mixed tumours
      8800/3:
        terms: [sarcoma, sarcome]
        refined_by: [8801/3, 8802/3, 8804/3, 8805/3, 8806/3, 8810/3, 8830/3, 8832/3, 8850/3, 8890/3, 8900/3, 8930/3, 8936/3, 8980/3, 9040/3,
                     9044/3, 9120/3, 9140/3, 9180/3, 9220/3, 9260/3, 9540/3, 9581/3]
      8801/3: {terms: [spindle cell sarcoma, sarcome à cellules fusiformes]}
      8802/3: {terms: [pleomorphic sarcoma, undifferentiated pleomorphic sarcoma, sarcome pléomorphe]}
      8804/3: {terms: [epithelioid sarcoma, sarcome épithélioïde]}
      8805/3: {terms: [undifferentiated sarcoma, sarcome indifférencié]}
      8806/3: {terms: [desmoplastic small round cell, tumeur desmoplastique, tumeur desmoplasique, sarcome desmoplastique, desmoplastique à petites cellules]}
      8810/3: {terms: [fibrosarcoma, fibrosarcome], refined_by: 8811/3}
      8811/3: {terms: [myxofibrosarcoma, fibromyxosarcoma, myxofibrosarcome]}
      8815/3: {terms: [solitary fibrous tumor, solitary fibrous tumour, tumeur fibreuse solitaire]}
      8830/3: {terms: [malignant fibrous histiocytoma, histiocytome fibreux malin, histiocytofibrome malin]}
      8832/3: {terms: [dermatofibrosarcoma, dermatofibrosarcome]}
      8850/3: {terms: [liposarcoma, liposarcome], refined_by: [8851/3, 8852/3, 8854/3, 8858/3]}
      8851/3: {terms: [well differentiated liposarcoma, liposarcome bien différencié], refined_by: 8858/3}
      8852/3: {terms: [myxoid liposarcoma, liposarcome myxoïde]}
      8854/3: {terms: [pleomorphic liposarcoma, liposarcome pléomorphe]}
      8858/3: {terms: [dedifferentiated liposarcoma, de-differentiated liposarcoma, "liposarcoma, dedifferentiated", liposarcome dédifférencié]}
      8890/3: {terms: [leiomyosarcoma, léiomyosarcome]}
      8900/3: {terms: [rhabdomyosarcoma, rhabdomyosarcome], refined_by: [8910/3, 8920/3]}
      8910/3: {terms: [embryonal rhabdomyosarcoma, rhabdomyosarcome embryonnaire]}
      8920/3: {terms: [alveolar rhabdomyosarcoma, rhabdomyosarcome alvéolaire]}
      8930/3: {terms: [endometrial stromal sarcoma, sarcome du stroma endométrial, sarcome stromal]}
      8936/3: {terms: [gastrointestinal stromal, GIST, tumeur stromale]}
      8950/3: {terms: [mixed mullerian, mullerian mixed, MMMT, tumeur mixte müllérienne, tumeur müllérienne mixte]}
      8960/3: {terms: [nephroblastoma, Wilms tumor, Wilms tumour, néphroblastome, tumeur de Wilms]}
      8970/3: {terms: [hepatoblastoma, hépatoblastome]}
      8980/3: {terms: [carcinosarcoma, carcinosarcome, carcino-sarcome], refined_by: 8950/3}
      9020/1: {terms: [borderline phyllodes, phyllode borderline]}
      9020/3:
        terms: [malignant phyllodes, cystosarcoma phyllodes, phyllode maligne, phyllodes maligne, maligne de phyllodes,
                phyllode de haut grade, phyllode métastatique, sarcome phyllode, cystosarcome phyllode]
      9040/3: {terms: [synovial sarcoma, synovialosarcome, sarcome synovial], refined_by: [9041/3, 9043/3]}
      9041/3: {terms: [monophasic synovial sarcoma, "synovial sarcoma, monophasic", synovialosarcome monophasique]}
      9043/3: {terms: [biphasic synovial sarcoma, "synovial sarcoma, biphasic", synovialosarcome biphasique]}
      9044/3: {terms: [clear cell sarcoma, sarcome à cellules claires]}
      9050/3: {terms: [mesothelioma, mésothéliome], refined_by: [9051/3, 9052/3, 9053/3]}
      9051/3: {terms: [sarcomatoid mesothelioma, mésothéliome sarcomatoïde]}
      9052/3: {terms: [epithelioid mesothelioma, epithelioid malignant mesothelioma, "mesothelioma, epithelioid", "mesothelioma, epithelial", mésothéliome épithélioïde]}
      9053/3: {terms: [biphasic mesothelioma, biphasic malignant mesothelioma, "mesothelioma, biphasic", mésothéliome biphasique]}
      9120/3: {terms: [angiosarcoma, hemangiosarcoma, angiosarcome, hémangiosarcome]}
      9133/3: {terms: [epithelioid hemangioendothelioma, hémangioendothéliome épithélioïde]}
      9140/3: {terms: [Kaposi, sarcome de Kaposi]}
      9150/3: {terms: [hemangiopericytoma, hémangiopéricytome]}
      9180/3: {terms: [osteosarcoma, osteogenic sarcoma, ostéosarcome]}
      9220/3: {terms: [chondrosarcoma, chondrosarcome]}
      9260/3: {terms: [Ewing, sarcome d'Ewing]}
      9370/3: {terms: [chordoma, chordome]}
      9540/3: {terms: [malignant peripheral nerve sheath, MPNST, neurofibrosarcoma, tumeur maligne des gaines, schwannome malin]}
      9581/3: {terms: [alveolar soft part sarcoma, sarcome alvéolaire]}
      # Nervous system
      9380/3: {terms: [glioma, gliome], refined_by: [9391/3, 9400/3, 9450/3]}
      9382/3: {terms: [oligoastroc*, oligoastrocytoma, oligo-astrocytoma, mixed glioma, gliome mixte]}
      9391/3: {terms: [ependymoma, épendymome], refined_by: 9392/3}
      9392/3: {terms: [anaplastic ependymoma, épendymome anaplasique]}
      9400/3: {terms: [astrocytoma, astrocytom*], refined_by: [9382/3, 9401/3, 9421/1, 9424/3, 9440/3]}
      9401/3:
        terms: [anaplastic astrocytoma, astrocytome anaplasique]
        patterns: ['astrocytom[ae]\W{1,3}(anaplas\w+|(who\W{1,2}|de )?grade? (iii|3)\b)']
      9421/1: {terms: [pilocytic astrocytoma, astrocytome pilocytique]}
      9424/3: {terms: [pleomorphic xanthoastrocytoma, xanthoastrocytome]}
      9440/3: {terms: [glioblastoma, glioblastoma*, GBM, glioblastome], refined_by: 9442/3}
      9442/3: {terms: [gliosarcoma, gliosarcome]}
      9450/3: {terms: [oligodendroglioma, oligodendrogliom*], refined_by: [9382/3, 9451/3]}
      9451/3:
        terms: [anaplastic oligodendroglioma, oligodendrogliome anaplasique]
        patterns: ['oligodendrogliom[ae]\W{1,3}(anaplas\w+|(who\W{1,2}|de )?grade? (iii|3)\b)']
      9470/3: {terms: [medulloblastoma, médulloblastome]}
      9473/3: {terms: [primitive neuroectodermal, tumeur neuroectodermique primitive]}
      9500/3: {terms: [neuroblastoma, neuroblastome]}
      9508/3: {terms: [atypical teratoid, tumeur tératoïde, tumeur rhabdoïde tératoïde]}
      9510/3: {terms: [retinoblastoma, rétinoblastome]}
      9522/3: {terms: [olfactory neuroblastoma, esthesioneuroblastoma, esthésioneuroblastome, neuroblastome olfactif]}
      9530/0: {terms: [meningioma, méningiome], refined_by: [9530/3, 9539/1]}
      9530/3: {terms: [anaplastic meningioma, malignant meningioma, méningiome anaplasique, méningiome malin]}
      9539/1: {terms: [atypical meningioma, méningiome atypique]}
      # Blood and lymph
      9590/3: {terms: [lymphoma, lymphome], refined_by: [9591/3, 9650/3]}
      9591/3:
        terms: [non-Hodgkin, lymphome non hodgkinien, LNH]
        refined_by: [9671/3, 9673/3, 9680/3, 9687/3, 9690/3, 9699/3, 9700/3, 9702/3, 9705/3, 9714/3, 9719/3, 9823/3]
      9650/3: {terms: [Hodgkin, lymphome hodgkinien], refined_by: [9652/3, 9663/3]}
      9652/3: {terms: [mixed cellularity, cellularité mixte]}
      9663/3: {terms: [nodular sclerosis Hodgkin, "Hodgkin lymphoma, nodular sclerosis", scléronodulaire, scléro-nodulaire]}
      9671/3: {terms: [lymphoplasmacytic lymphoma, lymphome lymphoplasmocytaire]}
      9673/3: {terms: [mantle cell lymphoma, lymphome du manteau, lymphome à cellules du manteau]}
      9680/3: {terms: [large B-cell, diffuse large cell, "diffuse, large cell", DLBCL, grandes cellules B, lymphome B diffus, lymphome diffus à grandes cellules, LBDGC]}
      9687/3: {terms: [Burkitt]}
      9690/3: {terms: [follicular lymphoma, lymphome folliculaire]}
      9699/3: {terms: [marginal zone lymphoma, MALT lymphoma, lymphome de la zone marginale, lymphome du MALT, lymphome MALT]}
      9700/3: {terms: [mycosis fungoides, mycosis fongoïde]}
      9702/3: {terms: [peripheral T-cell lymphoma, lymphome T périphérique]}
      9705/3: {terms: [angioimmunoblastic, angio-immunoblastique]}
      9714/3: {terms: [anaplastic large cell lymphoma, lymphome anaplasique]}
      9719/3: {terms: [NK/T-cell lymphoma, lymphome T/NK, lymphome NK/T]}
      9731/3: {terms: [plasmacytoma, plasmocytome], refined_by: 9732/3}
      9732/3: {terms: [myeloma, myélome, maladie de Kahler]}
      9761/3: {terms: [Waldenström]}
      9823/3: {terms: [chronic lymphocytic leukemia, chronic lymphocytic leukaemia, small lymphocytic lymphoma, CLL, leucémie lymphoïde chronique]}
      9835/3: {terms: [acute lymphoblastic, leucémie aiguë lymphoblastique, leucémie lymphoblastique]}
      9861/3: {terms: [acute myeloid leukemia, acute myeloid leukaemia, acute myelogenous leukemia, leucémie aiguë myéloïde, leucémie myéloïde aiguë], refined_by: 9866/3}
      9863/3: {terms: [chronic myeloid leukemia, chronic myeloid leukaemia, chronic myelogenous leukemia, CML, leucémie myéloïde chronique, LMC]}
      9866/3: {terms: [promyelocytic leukemia, promyelocytic leukaemia, leucémie aiguë promyélocytaire]}
      9940/3: {terms: [hairy cell leukemia, hairy cell leukaemia, leucémie à tricholeucocytes]}
      9945/3: {terms: [chronic myelomonocytic, leucémie myélomonocytaire chronique, LMMC]}
      9950/3: {terms: [polycythemia vera, polycythaemia vera, maladie de Vaquez, polyglobulie de Vaquez]}
      9961/3: {terms: [primary myelofibrosis, myélofibrose primitive]}
      9962/3: {terms: [essential thrombocythemia, essential thrombocythaemia, thrombocytémie essentielle]}
      9989/3: {terms: [myelodysplastic syndrome, syndrome myélodysplasique]}
    derive:
      - {value: 8260/3, replaces: 8050/3, when: {site: [C34, C64, C73]}}
      - {value: 8130/3, replaces: 8050/3, when: {site: [C65, C66, C67]}}
      - {value: 8345/3, replaces: 8510/3, when: {site: C73}}
    checks:
      # Where registries code the same words in two ways, no value is given.
      - {when: {site: C61}, expect: {other_than: [8140/3, 8550/3]}, language: en}
      - {when: {site: C53}, expect: {other_than: [8140/3, 8480/3]}, language: en}
      - {when: {site: {other_than: C53}}, expect: {other_than: [8071/3, 8072/3]}}
      - {when: {mucin: "yes"}, expect: {other_than: 8140/3}}
      # An invasive carcinoma of unread type is not its in situ part.
      - {when: {invasive_part: "yes"}, expect: {other_than: 8500/2}}
      # A registry nearly always has the subtype of these, so the report that gives it is missing or unread.
      - {expect: {other_than: [8050/3, 8312/3, 9380/3]}}
  mucin:
    type: presence
    description: A mucinous part, which makes an adenocarcinoma mucinous only above half of the tumour.
    hidden: true
    terms: [mucinous component, mucinous features, mucinous differentiation, partially mucinous, partly mucinous, mucus-forming,
            mucin-producing, extracellular mucin, composante mucineuse, composante colloïde, contingent mucineux, contingent colloïde]
  invasive_part:
    type: presence
    description: An invasive carcinoma, in a note that also names one in situ.
    hidden: true
    notes_with: ['in.situ|\b(dcis|ccis)\b|intraductal|intracanalaire']
    terms: [invasive carcinoma, invasive cancer, invasive mammary, infiltrating carcinoma, carcinome infiltrant, carcinome invasif]

captions:
  histology:
    fr:
      label: Histologie
      description: La morphologie de la tumeur, en code CIM-O-3.

examples:
  - text: "Left breast, excision: invasive lobular carcinoma."
    language: en
    expect: {histology: 8520/3}
  - text: "Skin of the back, biopsy: no evidence of melanoma."
    language: en
    expect: {histology: not stated}
  - text: "Biopsie bronchique : carcinome épidermoïde infiltrant."
    language: fr
    expect: {histology: 8070/3}
