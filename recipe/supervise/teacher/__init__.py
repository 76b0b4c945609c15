"""A language model as a source of labels.

A kind lists its `Topic`s. `plan` chooses the patients, `passages` what is sent of their notes, `prompt` words the
request and checks the reply, `server` sends it, and `store` keeps the answer. `source` joins these steps.
"""
