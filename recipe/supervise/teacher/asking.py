"""One question about one patient: the request, made again if it was too long or its reply was cut."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from recipe.core.question import Question
from recipe.supervise.teacher import prompt
from recipe.supervise.teacher.passages import Note, PassageChooser
from recipe.supervise.teacher.server import BadReply, Server, TooLong
from recipe.supervise.teacher.verdict import Verdict, judge

_HALVINGS = 3
_REMARK_AND_MARKUP = 300  # characters


@dataclass(frozen=True)
class Request:
    person_id: str
    question: Question
    notes_hash: str
    remark: str
    notes: Sequence[Note]  # the most relevant, oldest first
    characters: int  # of all those that may be read


def fixed_characters(question: Question) -> int:
    return len(prompt.SYSTEM) + len(prompt.instructions(question)) + _REMARK_AND_MARKUP


def passage_characters(question: Question, context: int) -> int:
    """What a context of so many tokens leaves for the notes."""
    return (context - prompt.REPLY_TOKENS) * prompt.CHARACTERS_A_TOKEN - fixed_characters(question)


def ask(server: Server, request: Request, choose: PassageChooser, context: int) -> Verdict:
    characters = passage_characters(request.question, context)
    for _ in range(_HALVINGS):
        try:
            return _ask_within(characters, server, request, choose)
        except TooLong:
            characters = min(characters, request.characters) // 2
    return _ask_within(characters, server, request, choose)


def _ask_within(characters: int, server: Server, request: Request, choose: PassageChooser) -> Verdict:
    question = request.question
    passages = choose(request.notes, characters)
    if not passages:
        raise TooLong
    if question.many and not any(passage.candidates for passage in passages):
        return Verdict("undecided", [])
    messages = prompt.messages(question, passages, request.remark)
    schema = prompt.reply_schema(question, passages)
    reply = server.complete(messages, schema, prompt.REPLY_TOKENS)
    if reply.is_cut:
        reply = server.complete(messages, schema, 4 * prompt.REPLY_TOKENS)
    is_whole_record = sum(passage.end - passage.start for passage in passages) == request.characters
    try:
        return judge(reply.text, question, passages, is_whole_record)
    except ValidationError:
        if reply.is_cut:
            raise BadReply("the reply was cut short. Turn off the model's reasoning, or raise its context.") from None
        raise BadReply("the reply did not follow the JSON schema. Use a server that enforces it.") from None
