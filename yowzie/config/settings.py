"""Every setting, and the commented file that `yowzie init` writes."""

from pathlib import Path
from typing import NamedTuple

from yowzie.config.values import (
    BOARD_NAME,
    ENCODING,
    HOST,
    KINDS,
    LIMIT,
    LISTEN,
    LISTEN_OR_OFF,
    NETWORKS,
    OFF,
    OUTPUT,
    PATH,
    SECRET,
    SERVER,
    SIGN_UP_CODE,
    TIME_ZONE,
    WEB_URL,
    WEBHOOK,
    Kinds,
    Networks,
    PortSetting,
    Secret,
    Server,
    Values,
    one_of,
)
from yowzie.rules.rule_sets import RULE_SETS, RuleSet, rule_set


class Port(NamedTuple):
    """A port of `yowzie serve`. Its flag, its checks and its listening all come from this."""

    setting: str  # which is a PortSetting, or None if it is off
    name: str  # for the sysop
    flag_help: str
    listener: str  # as module:class, which is loaded only if the port is on

    @property
    def flag(self) -> str:
        return "--" + self.setting.replace("_", "-")


PORTS = (
    Port("port", "telnet", "(default: as in door.cfg)", "yowzie.hosts.net.telnet:TelnetListener"),
    Port("web_port", "the web", "also serve browsers", "yowzie.hosts.net.web.listener:WebListener"),
    Port("ssh_port", "SSH", "also serve SSH", "yowzie.hosts.net.ssh.listener:SshListener"),
    Port(
        "rlogin_port",
        "RLogin",
        "also serve a league",
        "yowzie.hosts.net.rlogin.listener:RloginListener",
    ),
    Port(
        "telnets_port",
        "telnet over TLS",
        "also serve telnet over TLS",
        "yowzie.hosts.net.telnet:TelnetsListener",
    ),
)


class Config(NamedTuple):
    """A site's settings. SETTINGS describes each of them."""

    file: Path | None
    board_name: str
    rules: str
    bonus_at: int
    ranked: Kinds
    games_per_day: int
    table_days: int
    time_zone: str
    chat: bool
    cup: bool
    blocked_words: Path | None
    call_minutes: int
    idle_seconds: int
    welcome: Path | None
    welcome_encoding: str
    host: str
    port: PortSetting
    web_port: PortSetting | None
    web_url: str
    ssh_port: PortSetting | None
    rlogin_port: PortSetting | None
    telnets_port: PortSetting | None
    tls_certificate: Path | None
    tls_key: Path | None
    max_callers: int
    max_per_address: int
    max_per_bbs: int
    sign_in_seconds: int
    sign_up_code: Secret | None
    proxy_protocol_from: Networks
    trusted_proxies: Networks
    charset: str
    dropfile_encoding: str
    server: Server | None
    secret: Secret | None
    webhook: Secret | None
    webhook_service: str
    directory: Path
    ansi_bulletin: Path | None
    ascii_bulletin: Path | None
    log: Path | None

    @property
    def rule_set(self) -> RuleSet:
        """The rules for new games."""
        return rule_set(self.rules, self.bonus_at)

    def address_of(self, setting: str) -> Server | None:
        """Where the port with this setting listens, or None if it is off."""
        value: PortSetting | None = getattr(self, setting)
        return Server(self.host, value) if isinstance(value, int) else value

    def lacking_for_a_relay(self) -> str:
        """What must be set before callers can be relayed to a league, or ""."""
        given = {
            "server = host:port": self.server,
            "secret = the one that the league's sysop gave": self.secret,
        }
        missing = " and ".join(line for line, value in given.items() if not value)
        return missing and f"for --league, [league] needs {missing}"

    def seconds_for_a_call(self, allowed: int | None) -> int | None:
        """The shorter of `call_minutes` and what a BBS allows. None is no limit."""
        limits = allowed, self.call_minutes * 60 or None
        return min((limit for limit in limits if limit is not None), default=None)


class Setting(NamedTuple):
    section: str
    key: str
    default: str
    values: Values
    about: str


IN_SCORES_FOLDER = {
    "ansi_bulletin": "bulletin.ans",
    "ascii_bulletin": "bulletin.asc",
    "log": "yowzie.log",
}


def _output(key: str, about: str) -> Setting:
    where = f"Empty for {IN_SCORES_FOLDER[key]} in the scores folder, {OFF} for none."
    return Setting("scores", key, "", OUTPUT, f"{about} {where}")


_SWITCH = dict.fromkeys(("on", "yes", "true", "1"), True)
_SWITCH |= dict.fromkeys((OFF, "no", "false", "0"), False)
_SERVICES = {name: name for name in ("discord", "slack", "ntfy", "")}

# fmt: off
SETTINGS = (
    Setting("game", "board_name", "", BOARD_NAME,
            "Your board's name, shown on the menu and in the bulletins."),
    Setting("game", "rules", "classic", one_of(" or ".join(RULE_SETS), {n: n for n in RULE_SETS}),
            "The rules: classic, as in 1993, or standard, with jokers and extra YOWZIEs."),
    Setting("game", "bonus_at", "63", one_of("63 or 64", {"63": 63, "64": 64}),
            "The Small Total that earns the Bonus: 63, or 64 as on the Amiga."),
    Setting("game", "ranked", "solo, daily, versus", KINDS,
            "The kinds of game that count for This month, All time and Champions."),
    Setting("game", "games_per_day", "0", LIMIT,
            "How many games a player may begin in a day."),
    Setting("game", "table_days", "7", LIMIT,
            "How many days a table stays open for those who have yet to play."),
    Setting("game", "time_zone", "", TIME_ZONE,
            "Whose midnight ends a day. Empty for the zone in which the database was made."),
    Setting("game", "chat", "on", one_of("on or off", _SWITCH),
            "Whether players may talk at tables."),
    Setting("game", "cup", "on", one_of("on or off", _SWITCH),
            "Whether there is a weekly cup."),
    Setting("game", "blocked_words", "", PATH,
            "A file of your own, with a word on each line that new names and talk may not have."),
    Setting("game", "call_minutes", "60", LIMIT,
            "The longest call. Less time left in a drop file wins."),
    Setting("game", "idle_seconds", "300", LIMIT,
            "A call ends after this long without a key."),
    Setting("game", "welcome", "", PATH,
            "An .ANS file of your own, shown to color callers before the menu."),
    Setting("game", "welcome_encoding", "cp437", ENCODING,
            "How that file was saved: cp437, as ANSI editors do, or utf-8."),
    Setting("server", "host", "127.0.0.1", HOST,
            "Where to listen: 127.0.0.1 for this machine only, 0.0.0.0 for everyone."),
    Setting("server", "port", "2323", LISTEN,
            "The telnet port. Any port may have an address in place of host, as in 0.0.0.0:2323."),
    Setting("server", "web_port", OFF, LISTEN_OR_OFF,
            "The port for playing in a browser, such as 8023. 0 picks any free one."),
    Setting("server", "web_url", "", WEB_URL,
            "Where people reach that port, such as https://example.org/yowzie, for table links."),
    Setting("server", "ssh_port", OFF, LISTEN_OR_OFF,
            "The port for SSH, such as 2222. It needs the extra `ssh`. 0 picks any free one."),
    Setting("server", "rlogin_port", OFF, LISTEN_OR_OFF,
            "The port for the BBSes of your league, such as 5513. 0 picks any free one."),
    Setting("server", "telnets_port", OFF, LISTEN_OR_OFF,
            "The port for telnet over TLS, such as 992. It needs the next two."),
    Setting("server", "tls_certificate", "", PATH,
            "Your certificate and its chain, such as fullchain.pem. It makes the web port https."),
    Setting("server", "tls_key", "", PATH,
            "Its private key, such as privkey.pem. Both are read again when they are renewed."),
    Setting("server", "max_callers", "500", LIMIT,
            "Callers at once, on all the ports together."),
    Setting("server", "max_per_address", "10", LIMIT,
            "Callers at once from one address."),
    Setting("server", "max_per_bbs", "25", LIMIT,
            "Callers at once from one BBS of your league, in place of max_per_address."),
    Setting("server", "sign_in_seconds", "90", LIMIT,
            "The time allowed for giving a name and a password."),
    Setting("server", "sign_up_code", "", SIGN_UP_CODE,
            "If you set one, a caller must give it to take a new name."),
    Setting("server", "proxy_protocol_from", "", NETWORKS,
            "Your proxies, such as HAProxy. Their calls must begin with a PROXY header."),
    Setting("server", "trusted_proxies", "", NETWORKS,
            "Your web proxies, such as Caddy or nginx, whose X-Forwarded-For is believed."),
    Setting("door", "charset", "cp437",
            one_of("cp437 or utf-8", {"cp437": "cp437", "utf-8": "utf-8", "utf8": "utf-8"}),
            "What the door and the bulletins send: cp437 or utf-8. Most BBSes want cp437."),
    Setting("door", "dropfile_encoding", "cp437", ENCODING,
            "How your BBS writes names in drop files, such as cp437 or utf-8."),
    Setting("league", "server", "", SERVER,
            "The league that `yowzie door --league` sends callers to, such as example.org:5513."),
    Setting("league", "secret", "", SECRET,
            "The secret that its sysop gave you. With one here, let only your BBS read this file."),
    Setting("news", "webhook", "", WEBHOOK,
            "A Discord, Slack or ntfy address to send the news to. Let only your BBS read it."),
    Setting("news", "webhook_service", "", one_of("discord, slack or ntfy", _SERVICES),
            "Which of the three it is: discord, slack or ntfy. Empty to tell by the address."),
    Setting("scores", "directory", "scores", PATH,
            "The scores folder. Every node and the telnet server can share one."),
    _output("ansi_bulletin", "The boards in ANSI."),
    _output("ascii_bulletin", "The boards in ASCII."),
    _output("log", "A line for each call."),
)
# fmt: on
SECTIONS = list(dict.fromkeys(setting.section for setting in SETTINGS))


def template() -> str:
    lines = [
        "; Yowzie's settings. Every key is optional, and 0 turns a limit off.",
        "; Paths are relative to this file. `yowzie check` says what it makes of them.",
        '; A ; or # after a space begins a comment; to keep one, quote the value: "Node #1".',
    ]
    for section in SECTIONS:
        lines += ["", f"[{section}]"]
        for setting in SETTINGS:
            if setting.section == section:
                lines += [f"; {setting.about}", f"{setting.key} = {setting.default}".rstrip()]
    return "\n".join(lines) + "\n"
