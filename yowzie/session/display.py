"""Shows screens in whichever of the three kinds the caller has now."""

from yowzie.screens import words
from yowzie.screens.frame import Screen, Status, compose
from yowzie.terminal import art, codes, glyphs
from yowzie.terminal.canvas import COLUMNS
from yowzie.terminal.detect import Ansi, Terminal, too_small
from yowzie.terminal.glyphs import Charset
from yowzie.terminal.line import Line
from yowzie.terminal.painter import Painter
from yowzie.terminal.printer import Printer

NARROWEST = 40


class Display:
    def __init__(self, line: Line, terminal: Terminal) -> None:
        self._line = line
        self.detected = self.chosen = terminal
        self._window = line.window
        self._look: tuple[Ansi, Charset] | None = None
        self._device: Painter | Printer = Printer(Charset.ASCII)
        self._screen: Screen | None = None
        self._under_art = False

    @property
    def cramped(self) -> bool:
        return too_small(self._line.window)

    @property
    def ansi(self) -> Ansi:
        return Ansi.OFF if self.cramped else self.chosen.ansi

    @property
    def fixed(self) -> bool:
        return self.ansi is not Ansi.OFF

    def show(self, screen: Screen, status: Status) -> None:
        self._screen, self._under_art = screen, False
        device = self._current_device()
        if isinstance(device, Painter):
            self._send(device.paint(compose(screen.page(self.chosen.graphics), status)))
            return
        sheet = screen.sheet(self._columns)
        if status.warning:
            sheet = sheet._replace(message=f"{sheet.message}\n{status.warning}".strip())
        if self._line.whole_lines:
            sheet = sheet._replace(entry="")
        time_left = status.time_left and words.glued(f"({status.time_left} left)")
        self._send(device.print(sheet, self._columns, time_left))

    def refresh(self, status: Status) -> None:
        if self._screen and (self.fixed or status.warning):
            self.show(self._screen, status)
        elif self._under_art and status.warning:
            self._send(f"\r\n{status.warning} ".encode())

    def redraw(self) -> None:
        """Next time, show everything."""
        self._device.forget()

    def answered(self, echo: str = "") -> None:
        """The caller has finished with the prompt, by Enter or by the hotkey `echo`."""
        if isinstance(self._device, Printer):
            ending = self._device.leave()
            if ending and not self._line.whole_lines:
                self._send(echo.encode() + ending)
        elif self._line.whole_lines:
            self._device.forget()  # its own echo has written on the screen

    def ring(self) -> None:
        self._send(b"\a")

    def show_art(self, picture: bytes, prompt: str) -> None:
        """Until the next screen is shown."""
        self._screen, self._under_art = None, True
        self._device.forget()
        self._send(art.for_terminal(picture, self.chosen.charset) + f"{prompt} ".encode())

    def close(self, farewell: str) -> None:
        """Leaves the attributes reset and the cursor on a fresh line."""
        self._screen = None
        text = "".join(line + "\r\n" for line in glyphs.wrap(farewell, self._columns - 1))
        self._send(self._device.leave() + text.encode())

    @property
    def _columns(self) -> int:
        return max(NARROWEST, min(self._line.window[0] or COLUMNS + 1, COLUMNS + 1))

    def _current_device(self) -> Painter | Printer:
        look = ansi, charset = (
            self.ansi,
            self.chosen.charset if self.chosen.graphics else Charset.ASCII,
        )
        if look != self._look:
            if ansi is not Ansi.OFF:
                self._device = Painter(ansi is Ansi.MONO, charset)
            else:
                was_fixed = isinstance(self._device, Painter)
                self._send(codes.CLEAR.encode() if was_fixed else self._device.leave())
                self._device = Printer(charset)
        elif self._window != self._line.window:
            self._device.forget()
        self._look, self._window = look, self._line.window
        return self._device

    def _send(self, data: bytes) -> None:
        if data:
            self._line.write(data)
