"""Callers who answer whatever prompt they see, by chance, and hang up at any point."""

import re
import sys
import time
from collections import Counter
from contextlib import contextmanager

from benchmarks.soak_lines import CRASHED, Ways
from tests.support.client import PASSWORD, PATIENCE, HungUp

# Two callers at once come by each way, and each has three names of its own.
NODES = 2 * len(Ways.NAMES)
_NAMES = [[f"{first} {node}" for first in ("Ann", "Bob", "Cyd")] for node in range(NODES)]
_MEAN_STEPS_A_CALL = 65
_SCORING = "Score in which box?"
_NEXT_BOX = "\x1b[B\n"
_HALF_TYPED = "Half typed:"
_TALK = "/Good luck\n"
# The answers to each prompt, and how likely each is.
_ANSWERS = {
    "Your choice?": {"p": 5, "d": 2, "v": 3, "f": 7, "w": 4, "s": 2, "m": 3, "n": 1, "h": 1}
    | {"u": 7, "z": 1, "k": 1, "q": 2},
    "What next?": {"j": 6, "p": 8, "\n": 2, "1": 1, "5": 1, "e": 1, "r": 1, "q": 1},
    "Resume your game?": {"y": 9, "n": 1},
    "Which opponent?": {"1": 1, "2": 1, "3": 1},
    "Roll which dice?": {"\n": 140, "135\n": 50, _TALK: 4, "?\n": 1, "q\n": 1},
    "Hold which dice?": {_NEXT_BOX: 140, "24 ": 50, _TALK: 4, "?": 1, "q": 1},
    _SCORING: {_NEXT_BOX: 1},
    "Take the hint? (Y/N)": {"y": 1, "n": 1},
    "Which table?": {"1": 12, "2": 2, "n": 3, "x": 1, "q": 1},
    "Invite whom?": {"\n": 1, "shark\n": 1, "Ann 0, rookie\n": 1, "Bob 2, Cyd 4\n": 1},
    "Watch whom?": {"1": 2, "2": 2, "3": 2, "4": 2, "i": 1, "q": 3},
    _HALF_TYPED: {"\n": 1},
    "Replay:": {"\n": 5, "+": 2, "b": 1, "q": 2},
    "Press Enter": {"\n": 8, "": 4, "1": 3, "2": 1, "r": 1, "q": 2},
    "New password:": {PASSWORD + "\n": 1},
    "Password again:": {PASSWORD + "\n": 1},
    "Password:": {PASSWORD + "\n": 1},
}
_ANYTHING_ELSE = {"1": 2, "\n": 2, "q": 1, "n": 1}


class Tally:
    def __init__(self):
        self.calls, self.endings, self.prompts = Counter(), Counter(), Counter()
        self.answers = Counter()  # by the way in
        self.finished = Counter()  # by the name and the total that its caller was shown
        self.sights, self.hiccups = Counter(), Counter()

    @contextmanager
    def counting_hiccups(self, where):
        """Count and print an error of the soak's own, such as a time-out, and go on."""
        try:
            yield
        except Exception as error:
            self.hiccups[f"{type(error).__name__} ({where})"] += 1
            print(f"A hiccup ({where}): {error!r:.300}", file=sys.stderr)


class Wanderer:
    """One node, on which one call follows another."""

    def __init__(self, node, ways, chance, tally):
        self._node, self._ways, self._chance, self._tally = node, ways, chance, tally
        self._way = Ways.NAMES[node % len(Ways.NAMES)]
        self._line, self._name, self._answered, self._prompted_at = None, "", "", 0

    def call_by_each_name(self):
        """Go as far as the list of tables, which posts any game that a kill left unposted."""
        for name in _NAMES[self._node]:
            with self._hanging_up_on_errors():
                self._call(name)
                while self._line and self._answered != "Which table?":
                    time.sleep(0.05)
                    self._line.listen()
                    self._answer({"Your choice?": {"f": 1}, "Which table?": {"": 1}})
            self.hang_up()

    def listen(self):
        """Take in what has come, and answer the server's questions about the terminal."""
        if self._line:
            with self._hanging_up_on_errors():
                self._line.listen()

    def step(self):
        with self._hanging_up_on_errors():
            if self._line:
                self._answer({})
            else:
                guest = self._way in ("telnet", "ssh", "https") and self._chance.random() < 0.1
                self._call("" if guest else self._chance.choice(_NAMES[self._node]))
        # A caller who is still waiting for a first prompt stays, so that being stuck is noticed.
        if self._answered and self._chance.random() < 1 / _MEAN_STEPS_A_CALL:
            time.sleep(self._chance.uniform(0, 0.005))  # so that a kill may fall amid a save
            self.hang_up()

    def hang_up(self, why=None):
        if line := self._line:
            self._line = None
            with self._tally.counting_hiccups(self._way):
                how = line.hang_up(self._chance)
                self._tally.endings[how if how == CRASHED else why or how] += 1

    @contextmanager
    def _hanging_up_on_errors(self):
        with self._tally.counting_hiccups(self._way):
            try:
                yield
            except Exception as error:
                if not (self._line and isinstance(error, HungUp | ConnectionError)):
                    self.hang_up("a hiccup")
                    raise
                self.hang_up("ended by the game")

    def _call(self, name):
        self._name, self._answered, self._prompted_at = name, "", time.monotonic()
        self._line = getattr(self._ways, self._way)(name, self._node + 1)
        self._tally.calls[self._way] += 1

    def _answer(self, instead):
        prompt = self._line.prompt
        # A second answer to one prompt of the sign-in would make this caller somebody else.
        signing_in = self._answered.startswith(("Your name?", "Password", "New password"))
        if signing_in and prompt.startswith(self._answered):
            prompt = ""
        # Keys that were meant for one screen may reach the next, and stand after its prompt.
        if prompt not in _ANSWERS and re.fullmatch(r".+[?:] [^(]+", prompt):
            prompt = _HALF_TYPED
        if not re.search(r"[?:)]$|^Press Enter$", prompt):
            waited = time.monotonic() - self._prompted_at
            if waited > PATIENCE:
                print(
                    f"A {self._way} caller got no prompt after:\n{self._line.text}", file=sys.stderr
                )
                self.hang_up("stuck")
            return
        self._note_what_is_shown(prompt)
        answers = instead.get(prompt) or _ANSWERS.get(prompt, _ANYTHING_ELSE)
        if prompt == "Your name?":
            answers = {self._name + "\n": 1}
        self._line.type(*self._chance.choices(list(answers), list(answers.values())))
        self._answered, self._prompted_at = prompt, time.monotonic()

    def _note_what_is_shown(self, prompt):
        text = self._line.text
        self._tally.prompts[prompt] += 1
        self._tally.answers[self._way] += 1
        self._tally.sights.update(re.findall("Watching|: Good luck|All time", text)[:1])
        just_scored = self._answered in (_SCORING, "Hold which dice?")
        if self._name and just_scored and (total := re.search(r"Final score: (\d+)", text)):
            self._tally.finished[self._name, int(total[1])] += 1
