"""The keys of `atbay-pack.toml`, in which a pack may say what it is."""

from game.storage.scenario.spec.values import Id, Name, Sentence, Spec, Version


class PackSpec(Spec):
    format: Version | None = None
    id: Id = ""
    name: Name = ""
    author: Name = ""
    version: Id = ""
    description: Sentence = ""
