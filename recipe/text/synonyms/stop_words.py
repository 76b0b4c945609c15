"""Words that neither start nor end a term, folded."""

_WORDS = {
    "en": """
        a about after again all also although am an and any are as at be because been before being between both but by
        can could did do does during each for from further had has have having he her here him his how however i if in
        into is it its may me more most my no nor not now of off on once only or other our over s same she should since
        so some still such t than that the their them then there these they this those through to too under until up
        upon very was we were what when where which while who whom will with within without would you your
        """,
    "fr": """
        a afin ai ainsi alors apres au aucun aucune aupres aussi autre aux avaient avait avant avec avoir avons ayant c
        car ce ceci cela celle celui cependant ces cet cette chez comme d dans de depuis des donc dont du elle elles en
        entre est et etaient etait etant ete etre eu eux fut il ils j je jusqu l la laquelle le lequel les leur leurs
        lors lui mais meme n ne ni non nos notre nous on ont ou par pas pendant peu plus pour puis qu que qui s sa sans
        se selon ses si soit son sont sous sur tous tout toute toutes tres un une vers y
        """,
}
STOP_WORDS = {language: frozenset(words.split()) for language, words in _WORDS.items()}
LINKS = {  # those that may stand inside a term
    "en": frozenset({"of", "the", "in", "on", "to", "s"}),
    "fr": frozenset({"de", "du", "des", "d", "la", "l", "a", "au", "aux", "en", "par"}),
}
