"""What a sysop enters in each BBS to start the door. It is only text, for either platform."""

import json
import re
import shlex
from pathlib import PurePath, PureWindowsPath
from textwrap import indent
from typing import NamedTuple

INSTALLER = "install-xtrn.ini"
# The longest command that each takes, in characters.
INSTALLER_LIMIT = 63
SYNCHRONET_LIMIT = 100
WWIV_LIMIT = 79


class Install(NamedTuple):
    """Where things are. The kind of path tells the platform."""

    program: PurePath
    arguments: tuple[str, ...]  # that make the program Yowzie
    folder: PurePath
    settings: PurePath

    @classmethod
    def of(
        cls, script: PurePath, python: PurePath, folder: PurePath, settings: PurePath
    ) -> "Install":
        """An installation that was started as `script`, which is sys.argv[0]."""
        if script.suffix == ".py":
            return cls(python, ("-m", "yowzie"), folder, settings)
        if isinstance(script, PureWindowsPath) and script.suffix.lower() != ".exe":
            script = script.with_name(script.name + ".exe")  # its launcher takes that off
        return cls(script, (), folder, settings)

    @property
    def windows(self) -> bool:
        return isinstance(self.folder, PureWindowsPath)

    def for_a_host(self, words: str) -> str:
        """A command as a BBS takes it, with some words of Yowzie's in the middle."""
        program = " ".join([_quoted(self.program), *self.arguments])
        return f"{program} {words} --config {_quoted(self.settings)}"

    def for_a_shell(self, words: str) -> str:
        if self.windows:
            return self.for_a_host(words)
        program = shlex.join([str(self.program), *self.arguments])
        return f"{program} {words} --config {shlex.quote(str(self.settings))}"


def entries(install: Install) -> str:
    tries = (
        f"Try it:        {install.for_a_shell('play')}\n"
        f"A telnet port: {install.for_a_shell('serve')}"
    )
    hosts = (_synchronet, _mystic, _enigma, _wwiv, _talisman)
    return "\n\n".join([tries, *(host(install) for host in hosts)])


def installer(install: Install) -> str:
    """The file from which Synchronet's install-xtrn adds the door."""
    return f"""\
; Adds Yowzie to Synchronet. Run jsexec install-xtrn, with this folder after it.
Name = Yowzie
Desc = A five-dice game
Cats = Games

[prog:YOWZIE]
name = Yowzie
cmd = {_synchronet_command(install, INSTALLER_LIMIT)}
type = XTRN_DOOR32
settings = XTRN_NATIVE | XTRN_MULTIUSER | XTRN_NODISPLAY
"""


def _synchronet_command(install: Install, limit: int) -> str:
    """The fullest command that fits, else the shortest. Synchronet starts it in the folder."""
    whole, settings = _quoted(install.program), ""
    if install.settings != install.folder / "door.cfg":
        settings = f" --config {_quoted(_within(install.folder, install.settings))}"
    forms = [(whole, f" --config {_quoted(install.settings)}"), (whole, settings)]
    near = _within(install.folder, install.program)
    # On Windows it puts the folder in front of such a program, unquoted, unless that has a dot.
    if _is_plain(install.program) and not (install.windows and str(near).startswith(".")):
        forms.append((str(near), settings))
    words = " ".join([*install.arguments, "door %f"])
    commands = [
        f"{program.replace('%', '%%')} {words}{option.replace('%', '%%')}"
        for program, option in forms
    ]
    return next((command for command in commands if len(command) <= limit), commands[-1])


def _synchronet(install: Install) -> str:
    short = _synchronet_command(install, INSTALLER_LIMIT)
    command = _synchronet_command(install, SYNCHRONET_LIMIT)
    return f"""\
Synchronet: run
    jsexec install-xtrn {_quoted(install.folder)}\
{_warning(short, INSTALLER_LIMIT, f"Synchronet's {INSTALLER}")}
  or in SCFG, under External Programs, Online Programs
    Start-up Directory: {install.folder}
    Command Line: {command}
    Multiple Concurrent Users: Yes
    I/O Method: Socket
    Native Executable: Yes
    Disable Local Display: Yes
    BBS Drop File Type: Mystic DOOR32.SYS
    Translate Character Set: Yes{_warning(command, SYNCHRONET_LIMIT, "Synchronet's SCFG")}"""


def _mystic(install: Install) -> str:
    return (
        f"Mystic: a menu command D3, with the data\n    {install.for_a_host('door %Pdoor32.sys')}"
    )


def _enigma(install: Install) -> str:
    arguments = [*install.arguments, "door", "{dropFilePath}", "--config", str(install.settings)]
    # On Windows it runs a door in a console, from which everything comes as UTF-8.
    encoding = "\n        encoding: utf8" if install.windows else ""
    menu = f"""\
doorYowzie: {{
    desc: Yowzie
    module: abracadabra
    config: {{
        name: Yowzie
        dropFileType: DOOR32
        cmd: {json.dumps(str(install.program))}
        args: {json.dumps(arguments)}
        io: stdio{encoding}
    }}
}}"""
    item = '{\n    value: { command: "Y" }\n    action: @menu:doorYowzie\n}'
    return (
        f"ENiGMA 1/2: in the menu file, under menus\n{indent(menu, '    ')}\n"
        f"  and in the submit list of your doors menu\n{indent(item, '    ')}"
    )


def _wwiv(install: Install) -> str:
    command = install.for_a_host("door %E --io socket")
    shorter = command.replace(" --config ", " --conf ", 1)  # enough for C:\yowzie
    if len(shorter) <= WWIV_LIMIT < len(command):
        command = shorter
    return (
        "WWIV: a chain with Exec Mode: DOOR32 (Socket), Multi user: Yes, and the filename\n"
        f"    {command}{_warning(command, WWIV_LIMIT, 'WWIV')}"
    )


def _talisman(install: Install) -> str:
    """Talisman adds the node to the command, and on Windows the socket, and takes no other."""
    if install.windows:
        kind, script = "a batch file", install.folder / "talisman.bat"
        parts = install.for_a_host("\0").replace("%", "%%").split("\0")
        lines = ["@echo off", r"door temp\%1\door32.sys --socket %2".join(parts)]
    else:
        kind, script = "an executable script", install.folder / "talisman.sh"
        lines = ["#!/bin/sh", f"exec {install.for_a_shell('door temp/$1/door32.sys')}"]
    return f"""\
Talisman: a menu item
    [[menuitem]]
    command = "RUNDOOR"
    data = {json.dumps(str(script), ensure_ascii=False)}
    hotkey = "Y"
  and {kind} of that name
    {lines[0]}
    {lines[1]}"""


def _warning(command: str, limit: int, host: str) -> str:
    if len(command) <= limit:
        return ""
    return (
        f"\n    Warning: the command is too long for {host}: {len(command)} characters, of {limit}"
        " at most.\n    Install Yowzie in a folder with a shorter path."
    )


def _within(folder: PurePath, path: PurePath) -> PurePath:
    return path.relative_to(folder) if path.is_relative_to(folder) else path


def _is_plain(path: PurePath) -> bool:
    return re.fullmatch(r"[\w/\\:.+~@%-]+", str(path)) is not None


def _quoted(path: PurePath) -> str:
    return str(path) if _is_plain(path) else f'"{path}"'
