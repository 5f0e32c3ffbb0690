"""Real Argon2 at its lowest costs, for the tests that are not about hashing."""

from argon2 import PasswordHasher


def make_hashes_cheap(patch=setattr):
    set_up = PasswordHasher.__init__

    def set_up_cheaply(hasher, **_):
        set_up(hasher, time_cost=1, memory_cost=8, parallelism=1)

    patch(PasswordHasher, "__init__", set_up_cheaply)
