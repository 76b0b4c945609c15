# The result of a stain's control tissue is not the patient's, and a percentage is a share of the cells.
task: variables

percent_of: [cells, nuclei]

asides:
  control:
    # "Internal controls for ER: positive"
    before: '\b(controls?|temoins?|controles? (in|ex)ternes?)( [a-z]+){0,5}[ :(]*'
    # "ER: internal control positive"
    between: '\b(controls?|temoins?|controles? (in|ex)ternes?)\b'
    # "ER positive in the internal control", but not "ER positive control: adequate"
    after: '\)? ((in|on|dans|sur) (the |les? )?)?((in|ex)ternal |built.in )?(control|temoin)s?($|[^\w :]| $| [^:a-z])'
