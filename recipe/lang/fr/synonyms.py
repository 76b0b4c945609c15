"""French words for the search for synonyms."""

from recipe.core.wording.notation import words
from recipe.core.wording.synonyms import SynonymWording

SYNONYMS = SynonymWording(
    stop_words=words(
        """
        a afin ai ainsi alors apres au aucun aucune aupres aussi autre aux avaient avait avant avec avoir avons ayant c
        car ce ceci cela celle celui cependant ces cet cette chez comme d dans de depuis des donc dont du elle elles en
        entre est et etaient etait etant ete etre eu eux fut il ils j je jusqu l la laquelle le lequel les leur leurs
        lors lui mais meme n ne ni non nos notre nous on ont ou par pas pendant peu plus pour puis qu que qui s sa sans
        se selon ses si soit son sont sous sur tous tout toute toutes tres un une vers y
        """
    ),
    links=words("de du des d la l a au aux en par"),
)
