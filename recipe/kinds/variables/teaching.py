"""What a teacher is asked about variables."""

from recipe.kinds.variables.questions import question_about
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.kinds.variables.variable import Variable
from recipe.supervise.teacher.topic import Topic


def variable_topics(recipe: VariablesRecipe, language: str) -> list[Topic]:
    """The variables of the results that have a description."""
    described = {name: recipe.variables[name] for name in recipe.shown if recipe.variables[name].description}
    return [Topic(question_about(name, variable, language), _terms(variable)) for name, variable in described.items()]


def _terms(variable: Variable) -> list[str]:
    of_values = [term for choice in variable.values.values() for term in (*choice.terms, *choice.words)]
    return [*variable.terms, *variable.values, *of_values]
