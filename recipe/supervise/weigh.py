"""How far each weak source is believed, from how it agrees with the trusted ones and with the other weak ones.

It is Dawid and Skene's method, with one reliability for each source and question.
"""

from collections.abc import Sequence

from recipe.core.question import NOT_STATED
from recipe.core.sql import quoted
from recipe.engine.workspace import Workspace
from recipe.supervise.source import Rank

_ROUNDS = 5
_USUAL_RELIABILITY = f"if(rank = {Rank.SEEDS:d}, 0.9, 0.8)"  # rules are written to be precise
_USUAL_VOTES = 10  # so many comparisons weigh as much as the usual reliability
_MOST_CHOICES = 5  # wrong answers crowd on a few values, however many there are


def weigh(work: Workspace, sources: Sequence[str], on_mentions: bool) -> None:
    """Needs `votes`. `sources` are their names, the strongest first.

    Creates `opinions`, with each source's answer on each subject, and `consensus`, with the weak source whose answer is
    the likeliest. Its `margin` is 0 for a guess and 1 for a certainty. A source that is alone is not weighed.
    """
    answer = "label::TEXT" if on_mentions else "if(label, value, 'not ' || value)"
    names = ", ".join(map(quoted, sources))
    work.db.execute(_OPINIONS.format(answer=answer, on_mentions=on_mentions, sources=names))
    is_needed = work.row(_IS_NEEDED)["is_needed"]
    work.db.execute(_WEAK_OPINIONS.format(is_needed=is_needed))
    work.db.execute(_FIRST_RELIABILITIES)
    for _ in range(_ROUNDS if is_needed else 0):
        work.db.execute(_NEXT_RELIABILITIES)
    work.db.execute(_CONSENSUS)


# A source may vote on a subject several times, as a file with a row for each visit does. Its yardstick is the answer of
# the strongest trusted source above it, if that one is firm.
_OPINIONS = f"""
CREATE OR REPLACE VIEW opinions AS
WITH answers AS (
    SELECT person_id, question, note_id, start, source, rank, {{answer}} AS answer, sum(weight) AS weight,
        list_position([{{sources}}]::TEXT[], source) AS place
    FROM votes WHERE (note_id IS NOT NULL) = {{on_mentions}} AND weight > 0 GROUP BY ALL),
heaviest AS (
    FROM answers WHERE answer != '{NOT_STATED}'
    QUALIFY row_number() OVER (
        PARTITION BY person_id, question, note_id, start, source ORDER BY weight DESC, answer) = 1)
SELECT *,
    arg_min({{{{answer: answer, rank: rank}}}}, place) FILTER (rank > {Rank.NOISY:d} AND weight >= 1)
        OVER above AS yardstick
FROM heaviest
WINDOW above AS (
    PARTITION BY person_id, question, note_id, start ORDER BY place ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)"""

# A review picks the cases that the weak sources get wrong, so it would make the best of them look like a guess.
_IS_NEEDED = f"""
SELECT coalesce(count(DISTINCT source) > 1 AND min(rank) <= {Rank.NOISY:d}, false) AS is_needed
FROM votes WHERE rank != {Rank.REVIEW:d}"""

_WEAK_OPINIONS = f"""
CREATE OR REPLACE TABLE weak_opinions AS
WITH weak AS (
    SELECT * REPLACE (if(yardstick.rank = {Rank.REVIEW:d}, NULL, yardstick) AS yardstick)
    FROM opinions WHERE rank <= {Rank.NOISY:d} AND {{is_needed}}),
questions AS (
    SELECT question, least(greatest(count(DISTINCT answer), 2), {_MOST_CHOICES}) AS choices FROM weak GROUP BY ALL)
SELECT *, count(*) OVER (PARTITION BY person_id, question, note_id, start) > 1 OR yardstick IS NOT NULL AS is_compared
FROM weak JOIN questions USING (question)"""

_FIRST_RELIABILITIES = f"""
CREATE OR REPLACE TABLE reliabilities AS
SELECT DISTINCT question, source, {_USUAL_RELIABILITY}::DOUBLE AS reliability FROM weak_opinions"""

# An answer that no source gives has odds of 1. A source that does worse than a guess counts for nothing.
_LIKELIHOODS = """
WITH backed AS (
    SELECT *, greatest(ln(reliability * (choices - 1) / (1 - reliability)), 0) AS strength
    FROM weak_opinions JOIN reliabilities USING (question, source) WHERE {condition}),
with_odds AS (
    SELECT *, exp(sum(strength) OVER same_answer) AS odds, count(*) OVER same_answer AS backers
    FROM backed WINDOW same_answer AS (PARTITION BY person_id, question, note_id, start, answer))
SELECT *, round(odds / (choices + sum((odds - 1) / backers) OVER subject), 6) AS likelihood,
    max(rank) OVER subject AS highest_rank
FROM with_odds WINDOW subject AS (PARTITION BY person_id, question, note_id, start)"""

_NEXT_RELIABILITIES = f"""
UPDATE reliabilities SET reliability = estimate
FROM (
    SELECT question, source,
        sum(coalesce((answer = yardstick.answer)::INTEGER, likelihood)::DECIMAL(18, 6)) AS right_votes,
        (right_votes + {_USUAL_VOTES} * {_USUAL_RELIABILITY}) / (count(*) + {_USUAL_VOTES}) AS estimate
    FROM ({_LIKELIHOODS.format(condition="is_compared")}) GROUP BY question, source, rank) estimates
WHERE reliabilities.question = estimates.question AND reliabilities.source = estimates.source"""

_CONSENSUS = f"""
CREATE OR REPLACE TABLE consensus AS
SELECT person_id, question, note_id, start, source, highest_rank AS rank,
    round(greatest((likelihood * choices - 1) / (choices - 1), 0), 2) AS margin
FROM ({_LIKELIHOODS.format(condition="true")})
QUALIFY row_number() OVER (PARTITION BY person_id, question, note_id, start ORDER BY likelihood DESC, place) = 1"""
