"""The questions of the recipes that a study uses, by the names that it may give them."""

from collections.abc import Iterable, Mapping

from recipe.core.question import Question
from recipe.kinds.study.answers import Asked
from recipe_adapters.problems import did_you_mean


class UsedQuestions:
    """A name is a question's own, or `recipe.question`, in any letter case. A ValueError says why it cannot serve."""

    def __init__(self, by_recipe: Mapping[str, Mapping[str, Question]]) -> None:
        self._meanings: dict[str, list[Asked]] = {}
        self.names: list[str] = []
        self.events: list[str] = []
        for recipe, questions in by_recipe.items():
            for name, question in questions.items():
                for spelling in (name, f"{recipe}.{name}"):
                    self._meanings.setdefault(spelling.lower(), []).append(Asked(recipe, question))
                    self.names.append(spelling)
                if question.many:
                    self.events.append(name)

    def has(self, name: str) -> bool:
        return name.lower() in self._meanings

    def event(self, name: str) -> Asked | None:
        """None if no recipe finds its dates."""
        return self._only(name, many=True)

    def with_one_answer(self, name: str, hints: Iterable[str] | None = None) -> Asked:
        if asked := self._only(name, many=False):
            return asked
        if self.has(name):
            raise ValueError(f"{name} is an event, which has several dates. Give it a column such as {{first: {name}}}")
        if hints is None:
            raise ValueError(f'no recipe under `uses` has "{name}".{did_you_mean(name, self.names)}')
        hint = did_you_mean(name, hints) or f" For one of the site's events, add a column such as {{first: {name}}}."
        raise ValueError(f'"{name}" is neither a column nor a criterion or a variable of a used recipe.{hint}')

    def _only(self, name: str, many: bool) -> Asked | None:
        meanings = [asked for asked in self._meanings.get(name.lower(), ()) if asked.question.many == many]
        if len(meanings) > 1:
            raise ValueError(
                f"several recipes have {name}; write {' or '.join(f'{one.recipe}.{name}' for one in meanings)}"
            )
        return meanings[0] if meanings else None
