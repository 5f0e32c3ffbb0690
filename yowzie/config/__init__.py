"""door.cfg: every setting, how it is read, and the commented file that `yowzie init` writes."""

from yowzie.config.loading import FILE_NAME, load, read
from yowzie.config.settings import PORTS, SETTINGS, Config, Port, template
from yowzie.config.values import LISTEN, PORT, Networks, PortSetting

__all__ = [
    "FILE_NAME",
    "LISTEN",
    "PORT",
    "PORTS",
    "SETTINGS",
    "Config",
    "Networks",
    "Port",
    "PortSetting",
    "load",
    "read",
    "template",
]
