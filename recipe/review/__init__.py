"""The clinician's review: what to ask, the answers, what they say of the model, and the page."""
