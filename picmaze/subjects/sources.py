"""Ready pictures as the sources of mazes."""

from collections.abc import Iterable
from functools import lru_cache

from picmaze.errors import PicmazeError
from picmaze.options.checks import StrPath
from picmaze.options.values import looks_like_a_path
from picmaze.subjects.catalogue import Subject
from picmaze.subjects.lookup import find, find_one, topic_named
from picmaze.system.sources import Picture, Source, source_of


def subject_sources(words: Iterable[str]) -> list[Source]:
    """A topic stands for its subjects, with those that hide poorly last. None comes twice."""
    topic_of: dict[Subject, str | None] = {}
    for word in words:
        found, topic = find(word), topic_named(word)
        for subject in sorted(found, key=lambda each: not each.hides_well) if topic else found[:1]:
            topic_of.setdefault(subject, topic)
    return [subject_source(subject, topic) for subject, topic in topic_of.items()]


@lru_cache(maxsize=256)  # a plan may name each many times
def subject_source(subject: Subject, topic: str | None = None) -> Source:
    from picmaze.subjects.glyphs import picture_of  # fontTools is slow to import

    picture, name = picture_of(subject), f"the {subject.name()}"
    return Source(name, subject.id, picture, is_ink=True, subject=subject.id, topic=topic)


def picture_or_subject(picture: Picture | None, subject: str | None) -> Picture | Source | None:
    """Whichever was given, for a single maze."""
    if subject is None:
        return picture
    if picture is not None:
        raise PicmazeError("A maze has one picture", "leave out the file or `subject`")
    return subject_source(find_one(subject))


def source_named(given: StrPath) -> Source:
    found = subject_or_path(given)
    return subject_source(found) if isinstance(found, Subject) else source_of(found)


def subject_or_path(given: StrPath) -> Subject | StrPath:
    return find_one(given) if isinstance(given, str) and not looks_like_a_path(given) else given
