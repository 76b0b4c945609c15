"""Model-labelled. Unless a case says otherwise, the note is of 16 June 2021, which is the index date."""

from datetime import date

import pyarrow.parquet as pq
import pytest

from recipe.find.note_dates import NoteDates
from recipe.find.periods import written_period
from recipe.find.stories import story_date

MET, NOT_MET, UNKNOWN = "met", "not met", "unknown"
TODAY = "2021-06-16"

ENGLISH = [
    ("Chemotherapy from 01/03/2021 to 06/08/2021.", MET),
    ("Chemotherapy 04/19/2021 - 06/04/2021, 6 cycles.", MET),
    ("Chemotherapy between March 2 and June 10.", MET),
    ("From January 3 through June 8, she had chemotherapy.", MET),
    ("Chemotherapy (01/2021-06/2021).", MET),
    ("Chemotherapy 2019-present.", MET),
    ("Chemotherapy from January to date.", MET),
    ("Chemotherapy started in January, ongoing.", MET),
    ("Chemotherapy started in January. Still receiving it.", MET),
    ("Chemotherapy began on 1/3/2021 at a reduced dose, well tolerated, last cycle on 6/8/2021.", MET),
    ("Chemotherapy began on 1/3/2021. The last infusion was on 6/8/2021.", MET),
    ("Chemotherapy began on 1/3/2021 and was completed on 6/8/2021.", MET),
    ("Chemotherapy started in January, next cycle on June 29.", MET),
    ("Chemotherapy was started in 2020 and continues.", MET),
    ("She remains on chemotherapy, started in 2019.", MET),
    ("Still on chemotherapy after her surgery in 2019.", MET),
    ("On chemotherapy for myeloma since 2019.", MET),
    ("Since 2019 she has had chemotherapy.", MET),
    ("On chemotherapy until August 2021.", MET),
    ("Chemotherapy for 6 months from January 3, 2021.", MET),
    ("Chemotherapy started on 4/1/2021 for 12 weeks.", MET),
    ("Started a 12-week course of chemotherapy on 4/1/2021.", MET),
    ("Chemotherapy on 3/1/2021, 4/1/2021 and 6/8/2021.", MET),
    ("6 months of chemotherapy, starting on 1/3/2021.", MET),
    ("Chemotherapy in 2014, resumed on 6/1/2021.", MET),
    ("Chemotherapy, hypertension, appendectomy in 1994.", MET),
    ("She is on chemotherapy. Appendectomy in 1994.", MET),
    ("Appendectomy in 1994. Chemotherapy is well tolerated.", MET),
    ("In 2014 she had surgery. She now receives chemotherapy.", MET),
    ("In 2014 she had surgery. She recently had chemotherapy.", MET),
    ("In 2014 she had surgery.\n\nChemotherapy was given.", MET),
    ("In 2014 she had surgery.\nCourse: chemotherapy was given.", MET),
    ("She had a gastrectomy 16 years ago. She was given chemotherapy.", MET),
    ("She was born in 1950. She had chemotherapy.", MET),
    ("In 1990 her mother had cancer. The patient had chemotherapy.", MET),
    ("On June 10 she was admitted. Then she had chemotherapy.", MET),
    ('Note of 3/10/2015: "Doing well." Chemotherapy is under way.', MET),
    ("Chemotherapy started in January.", UNKNOWN),
    ("Chemotherapy started in January, neuropathy ongoing.", UNKNOWN),
    ("Chemotherapy started on 1/3/2021, for 14 days every 3 weeks.", UNKNOWN),
    ("Chemotherapy since January, then stopped.", UNKNOWN),
    ("Chemotherapy from January to May 2021.", UNKNOWN),
    ("She had surgery in 2014. She had chemotherapy.", UNKNOWN),
    ("Chemotherapy from 01/05/2021 to 03/02/2021, then stopped.", NOT_MET),
    ("Chemotherapy since January, stopped in March.", NOT_MET),
    ("Chemotherapy started in 2014 and ended in 2015.", NOT_MET),
    ("Chemotherapy for 6 weeks from January 3, 2021.", NOT_MET),
    ("Chemotherapy until March 2021.", NOT_MET),
    ("Chemotherapy followed by tamoxifen since 2019.", NOT_MET),
    ("Chemotherapy started in 2014 and continued for 6 months.", NOT_MET),
    ("The chemotherapy, which went well, was carried out in 2014.", NOT_MET),
    ("Off chemotherapy since 2019.", NOT_MET),
    ("Chemotherapy in 2014, tamoxifen ongoing.", NOT_MET),
    ("Chemotherapy in 2014 and a scan on June 8, 2021.", NOT_MET),
    ("Chemotherapy in 2014, on June 8, 2021 a scan.", NOT_MET),
    ("Chemotherapy in 2014 with ongoing neuropathy.", NOT_MET),
    ("She received chemotherapy, in 2014.", NOT_MET),
    ("Chemotherapy, 6 cycles, well tolerated, completed in 2014.", NOT_MET),
    ("She had chemotherapy. Last cycle in March 2014.", NOT_MET),
    ("In 2011 she was admitted. A mass was found. She was given chemotherapy.", NOT_MET),
    ("Surgery in 2014. Then chemotherapy.", NOT_MET),
    ("Surgery in 2014, followed by chemotherapy.", NOT_MET),
    ("Copied from the note dated 03/10/2015:\nShe is currently on chemotherapy.", NOT_MET),
    ("Letter of 03/10/2015: on chemotherapy since January 2015.", NOT_MET),
]
FRENCH = [
    ("Chimiothérapie du 03/01 au 08/06", MET),
    ("Chimiothérapie de janvier à juin 2021.", MET),
    ("Chimiothérapie entre le 2 avril et le 10 juin 2021.", MET),
    ("Chimiothérapie à partir du 03/01/2021 et jusqu'au 08/06/2021.", MET),
    ("Chimiothérapie débutée le 03/01/2021, dernière cure le 08/06/2021.", MET),
    ("Chimiothérapie : début le 03/01/2021, fin le 08/06/2021.", MET),
    ("Chimiothérapie débutée en janvier, bien tolérée, toujours en cours.", MET),
    ("Chimiothérapie instaurée en 2019, poursuivie à ce jour.", MET),
    ("Chimiothérapie introduite en 2019 et jamais interrompue.", MET),
    ("Chimiothérapie initiée en 2020, qu'elle reçoit toujours.", MET),
    ("Chimiothérapie depuis le mois de janvier.", MET),
    ("Depuis 2019, elle est sous chimiothérapie.", MET),
    ("Chimiothérapie pendant 6 mois à compter du 03/01/2021.", MET),
    ("Chimiothérapie jusqu'en septembre 2021.", MET),
    ("En 2014, mastectomie. Elle est actuellement sous chimiothérapie.", MET),
    ("Appendicectomie en 1994. Chimiothérapie en cours.", MET),
    ("En 1994, appendicectomie. Chimiothérapie en cours.", MET),
    ("En 2014, mastectomie.\nTraitement : chimiothérapie.", MET),
    ("Chimiothérapie débutée en janvier.", UNKNOWN),
    ("En 2014, mastectomie. Chimiothérapie.", UNKNOWN),
    ("Hospitalisé en octobre 2015 pour un lymphome. Chimiothérapie. Sortie au cinquième jour.", UNKNOWN),
    ("Une chimiothérapie, compliquée d'une aplasie, avait été conduite en 2009.", NOT_MET),
    ("Chimiothérapie début janvier 2021.", NOT_MET),
    ("Chimiothérapie du 03/01 au 08/03.", NOT_MET),
    ("Chimiothérapie arrêtée depuis 2019.", NOT_MET),
    ("Chimiothérapie débutée en 2014, terminée en 2015.", NOT_MET),
    ("Chimiothérapie en 2014, hormonothérapie en cours.", NOT_MET),
    ("Une chimiothérapie a été administrée, avec une bonne tolérance, en mars 2014.", NOT_MET),
    ("Elle a été opérée en 2014. Puis chimiothérapie, bien tolérée.", NOT_MET),
    ("En mai 2013, découverte d'un lymphome. Une chimiothérapie est réalisée.", NOT_MET),
    ("Repris du courrier du 14/09/2016 : « Elle va bien. Elle est actuellement sous chimiothérapie. »", NOT_MET),
]


def check(ward, cases, within="4 weeks", **site):
    """A case's notes are a text, or a list of dates and texts."""
    notes = {f"p{number}": [(TODAY, own)] if isinstance(own, str) else own for number, (own, _) in enumerate(cases)}
    criterion = f"{{terms: [chemotherapy, chimiothérapie], within: {within}}}"
    statuses = ward.run(f"task: cohort\ncriteria:\n  c: {criterion}", notes, **site)
    given = [statuses[person]["c"] for person in notes]
    wrong = [f"{own}: {status}" for (own, due), status in zip(cases, given, strict=True) if status != due]
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(("language", "cases"), [("en", ENGLISH), ("fr", FRENCH)])
def test_a_period_counts_when_it_overlaps_the_window(ward, language, cases):
    check(ward, cases, language=language)


def test_a_period_may_span_the_whole_window_and_is_exported(ward):
    cases = [("Chemotherapy from 01/03/2020 to 06/08/2021.", MET), ("Chemotherapy from 2/3/2021 to 6/8/2021.", NOT_MET)]
    check(ward, cases, index_date="2020-12-31")
    mention = pq.read_table(next(ward.out.rglob("mentions.parquet"))).to_pylist()[0]
    assert (mention["date"], mention["end_date"], mention["open_ended"]) == ("2020-01-03", "2021-06-08", False)


@pytest.mark.parametrize(("within", "status"), [("6 months", NOT_MET), ("365 days", UNKNOWN), ("5 years", UNKNOWN)])
def test_undated_history_is_unknown_in_a_long_window(ward, within, status):
    long_ago = [("2010-01-01", "History of chemotherapy."), (TODAY, "Well.")]
    check(ward, [("History of chemotherapy.", status), (long_ago, NOT_MET)], within)


def test_a_pasted_sentence_keeps_its_first_date_unless_it_is_a_standing_line(ward):
    def twice(text, then="Feels well."):
        return [
            ("2015-03-10", f"Seen in the clinic for follow-up. {text}"),
            (TODAY, f"Seen in the clinic for follow-up. {text} {then}"),
        ]

    retyped = [("2015-03-10", "Tired. She had chemotherapy. Home."), (TODAY, "No fever. She had chemotherapy. Review.")]
    story = "She received her first cycle of chemotherapy at the day hospital."
    cases = [
        ([("2015-03-10", f"Tired. {story}"), (TODAY, f"No fever. {story} Review.")], NOT_MET),
        (twice("She received chemotherapy without any trouble."), NOT_MET),
        (twice("Chemotherapy two weeks ago."), NOT_MET),
        (twice("She is receiving chemotherapy."), UNKNOWN),
        (twice("She is still on chemotherapy."), MET),
        (twice("\nMedications:\n- chemotherapy\n- aspirin\n"), MET),
        (twice("She received chemotherapy.", then="Chemotherapy was given again."), MET),
        (retyped, MET),
    ]
    check(ward, cases)


def test_a_value_takes_the_date_of_its_story(ward):
    notes = {"old": "In 2015 he was admitted. HbA1c was 9.1%.", "new": "In 2015 he was admitted. HbA1c is 9.1%."}
    criterion = "{terms: [HbA1c], value: {above: 8, unit: '%'}, within: 1 year}"
    statuses = ward.run(f"task: cohort\ncriteria:\n  c: {criterion}", notes)
    assert [statuses[person]["c"] for person in notes] == [UNKNOWN, MET]  # no value in the window


def test_a_period_at_the_end_of_the_calendar_or_without_a_note_date():
    text = "Chemo for 999 years from 3 January 2021, ongoing."
    for note_date in (None, date.max, date.min):
        note = NoteDates(text, "en", note_date, "mdy")
        assert written_period(note, 0, 5).date == "2021-01-03"
        assert story_date(note, 0, 5) is None
