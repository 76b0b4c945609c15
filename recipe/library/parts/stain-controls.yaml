description: The stain of a control or of other tissue is not the tumour's, and a percentage is a share of the cells.
version: "1.0"
task: variables

percent_of: [cells, nuclei]

lists:
  not_tumoral: [benign, normal, non neoplastic, nonneoplastic, non tumoral, uninvolved, residual normal, bénin, bénigne,
                normaux, normale, sain, saine, non tumoraux, non tumorale, non néoplasique]
  tissue: [duct, ductule, lobule, gland, acini, epithelium, epithelial, tissue, parenchyma, mucosa, elements, cell, breast,
           canal, canaux, glande, épithélium, tissu, parenchyme, muqueuse, cellule, structure, sein]
  bystander: [stroma, stromal cell, lymphocyte, myoepithelial cell, myoepithelium, cellules myoépithéliales, épiderme,
              epidermis, germinal center, germinal centre, centre germinatif, centres germinatifs, lymphoid tissue,
              tissu lymphoïde, inflammatory cell, cellules inflammatoires, macrophage, histiocyte, endothelium, endothélium,
              tonsil, amygdale, apocrine metaplasia, métaplasie apocrine]
  in_situ_part: [DCIS, LCIS, CCIS, CLIS, in situ component, in situ carcinoma, carcinoma in situ, ductal carcinoma in situ,
                 intraductal component, composante in situ, contingent in situ, carcinome in situ,
                 carcinome canalaire in situ, composante intracanalaire, contingent intracanalaire]
  tumor_itself: [tumor, tumour, carcinoma, cancer, invasive, infiltrating, neoplastic, malignant, lesional, tumeur,
                 tumoral, tumorale, carcinome, carcinomateuse, infiltrant, infiltrante, invasif, néoplasique]

asides:
  control:
    # "Internal controls for ER: positive"
    before: '\b(controls?|temoins?|controles? (in|ex)ternes?)( [a-z]+){0,5}[ :(]*'
    # "ER: internal control positive"
    between: '\b(controls?|temoins?|controles? (in|ex)ternes?)\b'
    # "ER positive in the internal control", but not "ER positive control: adequate"
    after: '\+?\)?( \([^()]{1,20}\))? ((in|on|dans|sur) (the |les? )?)?((in|ex)ternal |built.in )?(control|temoin)s?($|[^\w :]| $| [^:a-z]| (and|but|et|mais|interne|externe|only|tissue|slide|stains?))'
    instead: '{tumor_itself}'
  other tissue:
    # "Benign ducts are positive for ER"
    before:
      - '({not_tumoral} (\w+ )?{tissue}|{tissue} (\w+ )?{not_tumoral}|{bystander}|\b(the|la|le) {in_situ_part})( \w+)? (is|are|stains?|shows?|est|sont) (\w+ )?'
      - '({not_tumoral} (\w+ )?{tissue}|{tissue} (\w+ )?{not_tumoral})( \w+ment)? '
      - '\b(in|dans|sur) (the |l[ae]s? )?({in_situ_part}|{not_tumoral} (\w+ )?{tissue}|{tissue} (\w+ )?{not_tumoral})[,:] '
    # "ER: normal lobules stain positive"
    between: '{not_tumoral} (\w+ )?{tissue}|{tissue} (\w+ )?{not_tumoral}|{bystander}|\b(in|dans|sur) (the |l[ae] )?{in_situ_part}'
    # "ER positive in benign ducts"
    after: '\+?\)?( \([^()]{1,20}\))?( (staining|only|uniquement|seulement))* (in|on|within|dans|sur|au niveau d\w+) (the |l[ae]s? |l.)?((adjacent|surrounding|background|entrapped|associated) )?({not_tumoral} (\w+ )?{tissue}|{tissue} (\w+ )?{not_tumoral}|{bystander}|{in_situ_part})'
    instead: '{tumor_itself}'
