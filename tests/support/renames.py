"""Players and scores for the tests of renaming."""

from yowzie.store import files
from yowzie.store.names import Player, Realm


def port(name):
    return Player(Realm.PORT, name)


def signed_in(site, name):
    return site.folder.of(port(name), files.read(site.files_of(name).password))


def post(site, *lines):
    for each in lines:
        files.append_line(site.folder.scores, each)
