"""Turn the names of ready pictures (*subjects*) into sources.

A `Source` is what a maze is made from: a picture, with a name for messages and for its files. Once
a subject is one, the rest of picmaze treats it like any picture that a user gave.
"""

from collections.abc import Iterable
from functools import lru_cache, partial

from PIL import Image

from picmaze.errors import PicmazeError
from picmaze.options.checks import StrPath, check_choice
from picmaze.options.values import looks_like_a_path
from picmaze.subjects.catalogue import Subject, topics
from picmaze.subjects.lookup import find, find_one, topic_named
from picmaze.system.sources import Picture, Source, source_of


def subject_sources(words: Iterable[str]) -> list[Source]:
    """Return a source for each subject that these words name, with none twice.

    A topic stands for all its subjects. Those that are hard to recognise as a solution come last.
    """
    topic_of: dict[Subject, str | None] = {}
    for word in words:
        topic = topic_named(word)
        if topic:
            subjects = sorted(find(word), key=lambda each: each.hides_well, reverse=True)
        else:
            subjects = [find_one(word)]
        for subject in subjects:
            topic_of.setdefault(subject, topic)
    return [subject_source(subject, topic) for subject, topic in topic_of.items()]


@lru_cache(maxsize=256)  # a book may use each subject many times
def subject_source(subject: Subject, topic: str | None = None) -> Source:
    """Return a subject as a source. `topic` is the one through which it was asked for.

    It is marked `is_ink`: all that is dark in it was meant, so it needs no cleaning up.
    """
    picture = partial(_image_of, subject)  # a scene never needs it
    name = subject.nouns["en"].definite if subject.nouns else subject.emoji
    return Source(name, subject.id, picture, is_ink=True, subject=subject.id, topic=topic)


def _image_of(subject: Subject) -> Image.Image:
    from picmaze.subjects.art import picture_of  # fontTools is slow to import

    return picture_of(subject)


def picture_or_subject(
    picture: Picture | None, subject: str | None, topic: str | None = None
) -> Picture | Source | None:
    """Return whichever of the two was given for a maze. It is an error to give both.

    A subject's `topic` gives its page a setting and other pictures that go with it.
    """
    if topic is not None:
        check_choice("topic", topic, list(topics()))
    if subject is None:
        return picture
    if picture is not None:
        raise PicmazeError("A maze has one picture", "leave out the file or `subject`")
    return subject_source(find_one(subject), topic)


def source_named(given: StrPath) -> Source:
    """Return the source for an option that takes either a subject's name or a file."""
    found = subject_or_path(given)
    return subject_source(found) if isinstance(found, Subject) else source_of(found)


def subject_or_path(given: StrPath) -> Subject | StrPath:
    """Return the subject that a bare name stands for. A path is returned as it is."""
    if isinstance(given, str) and not looks_like_a_path(given):
        return find_one(given)
    return given
