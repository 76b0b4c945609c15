# Two patients: enough to show the adapter, too few to train on.
site: example
recipe: biopsy-date
language: fr

notes:
  adapter: adapter.py:XmlExport
  options: {path: export.xml}

events:
  adapter: adapter.py:XmlExport
  options: {path: export.xml}
  codes: {biopsy: [QEH*]}
