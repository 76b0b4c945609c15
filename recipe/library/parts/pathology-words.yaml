description: The words that the other pathology parts share, in French and English.
version: "1.0"
task: variables

lists:
  # Words for organs that the study is not about. A sentence that holds one gives no grade, nodes or stage.
  other_organs: []
  positive: [positive, positif, positivity, positivité, pos, postive, posltive, positlve, posirive, positve, pos1tive, positiye, pozitive, posit ive]
  negative: [negative, négatif, negativity, négativité, neg, negatve, negatlve, nogative, negalive, negat1ve, negatiye, ngative]
  carcinoma: [carcinoma, adenocarcinoma, cancer, carcinome, adénocarcinome, ca]
  invasive: [invasive, infiltrat*, infiltrant, infiltrante, invasif, lnvasive, lnfiltrating, inflitrat*, infitrat*, inflltrat*, invaslve]

# Words that may stand between a name and its value.
fillers:
  - receptor receptors protein gene oncogene oncoprotein antigen antibody clone neu expression overexpression
  - amplification immunohistochemistry immunohistochemical immunoperoxidase ihc immunostain immunostains stain stains
  - staining stained specimen biopsy core block tumor tumour invasive carcinoma cell cells nuclei nuclear membrane
  - quantitation quantitative computer assisted allred proliferation proliferative labeling immunoreactive present
  - positive positivity negative histologic histological combined composite modified nottingham sbr grade
  - activity judged reaction immunoreactivity ica novocastra
  - quick proportion average neoplastic malignant infiltrating ductal lobular marker immunostaining immunolabeling
  - over hormone specify accession number methodology method fluorescence dual probe ratio
  - scarff bloom richardson elston ellis ventana dako sp1 1e2 4b5 1d5 6f11 pgr636 herceptest
  - component technique hybridization hybridisation situ assay reflex
  - bloc piece biopsie sonde recepteur recepteurs proteine immunohistochimie marquage marquees marques cellules tumorales noyaux surexpression
  - positif positifs positives positivite negatif negatifs negatives exprimes histologique histopronostique selon

asides:
  # "Le statut sera précisé sur la pièce de mastectomie"
  pending: {before: '\b(sera|seront) ([a-z'']+ ){1,4}piece (de |d'')'}
