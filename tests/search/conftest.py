import json

import pytest


class Hospital:
    def __init__(self, folder, language):
        folder.mkdir(exist_ok=True)
        self.folder, self.site, self.index = folder, folder / "site.yaml", folder / "search-index"
        order = "mdy" if language == "en" else "dmy"
        self.site.write_text(
            f"site: s\nrecipe: biopsy-date\nlanguage: {language}\ndate_order: {order}\nnotes: notes.jsonl\n"
        )

    def write(self, patients):
        """Each patient's note or notes. Note ids repeat from one patient to the next."""
        rows = [
            {"person_id": person, "note_id": str(number), "text": text}
            for person, notes in patients.items()
            for number, text in enumerate([notes] if isinstance(notes, str) else notes)
        ]
        (self.folder / "notes.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.fixture(scope="session")
def make_hospital(tmp_path_factory):
    def make(patients, language="en"):
        hospital = Hospital(tmp_path_factory.mktemp("a?b #c"), language)
        hospital.write(patients)
        return hospital

    return make
