"""English words for the search for synonyms."""

from recipe.core.wording.notation import words
from recipe.core.wording.synonyms import SynonymWording

SYNONYMS = SynonymWording(
    stop_words=words(
        """
        a about after again all also although am an and any are as at be because been before being between both but by
        can could did do does during each for from further had has have having he her here him his how however i if in
        into is it its may me more most my no nor not now of off on once only or other our over s same she should since
        so some still such t than that the their them then there these they this those through to too under until up
        upon very was we were what when where which while who whom will with within without would you your
        """
    ),
    links=words("of the in on to s"),
)
