"""Shows views on a terminal: as fixed screens or as plain text, whichever the caller has now."""

from typing import TYPE_CHECKING

from yowzie.dialog.keyboard import Keyboard
from yowzie.terminal import codes, detect, glyphs
from yowzie.terminal.canvas import COLUMNS
from yowzie.terminal.detect import Ansi, Terminal
from yowzie.terminal.glyphs import Charset
from yowzie.terminal.line import Line
from yowzie.terminal.painter import Painter
from yowzie.terminal.printer import Paragraph, Printer, Sheet
from yowzie.ui import actions, host_codes
from yowzie.ui.fitting import glued
from yowzie.ui.fixed import frame
from yowzie.ui.fixed.renderer import WIDE, Look, Renderer, Size
from yowzie.ui.parts import Welcome
from yowzie.ui.view import Status, View

if TYPE_CHECKING:
    from yowzie.terminal.computers import Computer
    from yowzie.terminal.petscii_painter import PetsciiPainter

NARROWEST = 40
_TOO_SMALL = "The full screen needs a window of 39 by 20, so this is plain text."
# In capitals, since a Commodore may show ASCII's small letters as graphics.
_PRESS_DEL = "ON A COMMODORE, PRESS DEL NOW."


class Display:
    """One caller's screen.

    `detected` is their terminal as it was found, and `chosen` is that with their settings applied.
    """

    in_browser = False
    keyboard: Keyboard | None = None  # if its keys do not come as bytes
    address = ""  # of the flow that is on show; only a browser has a place for it

    def __init__(self, line: Line, terminal: Terminal, behind_a_bbs: bool = False) -> None:
        self._line, self._behind_a_bbs = line, behind_a_bbs
        self.detected = self.chosen = terminal
        # How things stood when the last view was shown.
        self._window, self._interjections = line.window, line.interjections
        self._shown_on: Terminal | None = None
        self._told_of_window = self._told_of_del = False
        self._device_is_for: tuple[Ansi, Charset, Size | None] | None = None
        self._device: Painter | PetsciiPainter | Printer = Printer(Charset.ASCII)
        self._renderer = Renderer(Look(color=False, graphics=False))
        self._title = ""  # of the view on show

    @property
    def kind(self) -> str:
        """The name under which a player's choices for it are stored."""
        return self.detected.kind

    @property
    def overwritten(self) -> bool:
        """Whether all that was shown is lost, and must be sent again without waiting for a key."""
        if self._line.window == self._window or self._device_is_for is None:
            return False
        _, _, size = self._device_is_for
        return size != self._size

    @property
    def window(self) -> tuple[int, int]:
        """Columns and rows; 0 where unknown."""
        return self.detected.window(self._line.window)

    @property
    def whole_lines(self) -> bool:
        """Whether the client echoes for itself and sends whole lines. No home computer does."""
        return self._line.whole_lines and not self.detected.computer

    @property
    def too_small(self) -> bool:
        """Whether the window has no room for a fixed screen."""
        return self._size is None

    @property
    def ansi(self) -> Ansi:
        return Ansi.OFF if self.too_small or self.detected.text_only else self.chosen.ansi

    @property
    def fixed(self) -> bool:
        """Whether views are redrawn in place, and not printed one after another."""
        return self.ansi is not Ansi.OFF

    @property
    def short_of_room(self) -> bool:
        """Whether a view has only so many rows and columns, so that its words should be brief."""
        return self.fixed

    @property
    def shows_art(self) -> bool:
        """Whether the sysop's ANSI art can be shown."""
        in_ansi_color = self.ansi is Ansi.COLOR and not self.detected.computer
        return in_ansi_color and self.chosen.graphics and self._size == WIDE

    def switch_to(self, computer: "Computer") -> None:
        """Carry on in the codes of the home computer that the caller turns out to have."""
        self.detected = self.chosen = detect.of_computer(computer)
        self._device_is_for = self._shown_on = None
        self._device = Printer(Charset.ASCII)

    def show(self, view: View, status: Status) -> None:
        """Send what it takes for the caller to see a view."""
        now = self._line.window, self._line.interjections, self.chosen
        if now != (self._window, self._interjections, self._shown_on):
            self._choose_a_device()
            self._window, self._interjections, self._shown_on = now
        device = self._device
        if (computer := self.detected.computer) and computer.paints:
            # A Commodore's Ctrl-C is its RUN/STOP, which serves as Esc.
            offered = (each for each in view.actions if each != actions.CTRL_C)
            view = view._replace(actions=tuple(offered))
        if isinstance(device, Printer):
            self._print(device, view, status)
            return
        if view.title != self._title:
            self._title = view.title
            self._renderer.forget()
        canvas = frame.render(view, self._renderer, status, self.window)
        # The sysop's own art may have the BBS's codes in it.
        if self._behind_a_bbs and not isinstance(view.parts[0], Welcome):
            canvas = host_codes.defused_canvas(canvas)
        self._prompt(device.paint(canvas))

    def _print(self, printer: Printer, view: View, status: Status) -> None:
        sheet = self._sheet(view)
        if self.too_small and not (self._told_of_window or self.detected.text_only):
            self._told_of_window = True
            sheet = sheet._replace(paragraphs=[Paragraph(_TOO_SMALL), *sheet.paragraphs])
        if self.detected.silent and not self._told_of_del:
            self._told_of_del = True
            sheet = sheet._replace(paragraphs=[*sheet.paragraphs, Paragraph(_PRESS_DEL)])
        if warning := status.warning.with_keys:
            sheet = sheet._replace(message=f"{sheet.message}\n{warning}".strip())
        if self.whole_lines:
            sheet = sheet._replace(entry="")
        if self._behind_a_bbs:
            sheet = host_codes.defused_sheet(sheet)
        time_left = status.time_left and glued(f"({status.time_left} left)")
        self._prompt(self.detected.encode(printer.print(sheet, self._columns, time_left)))

    def scroll(self, view: View, key: str) -> bool:
        """Scroll a view that is too tall for the window, if that is what the key is for."""
        return not isinstance(self._device, Printer) and self._renderer.scroll(view, key)

    def redraw(self) -> None:
        """Have the next view sent whole."""
        self._device.forget()

    def answered(self, echo: str = "") -> None:
        """Leave the prompt, which the caller has answered with Enter or with the hotkey `echo`."""
        if isinstance(self._device, Printer):
            ending = self._device.leave()
            if ending and not self.whole_lines:
                self._send(self.detected.encode(echo.encode() + ending))
        elif self.whole_lines:
            self._device.forget()  # its own echo has written on the screen

    def tumbles_by_itself(self) -> bool:
        """Have the dice tumble in the next view, and say so, if that needs no frames sent."""
        return False

    def open_sign_in_form(self) -> bool:
        """Leave the call for a sign-in form, and say so, if the display has such a thing."""
        return False

    def ring(self) -> None:
        """Sound the bell."""
        self._send(self.detected.encode(b"\a"))

    def close(self, farewell: str, last_view: View | None = None) -> None:
        """Say goodbye, leaving the attributes reset and the cursor on a fresh line."""
        if last_view and not isinstance(self._device, Printer):
            canvas = frame.parting(last_view, self._renderer)
            canvas = host_codes.defused_canvas(canvas) if self._behind_a_bbs else canvas
            self._send(self._device.paint(canvas))
        elif last_view:
            paragraphs = self._sheet(last_view).paragraphs
            farewell = "\n".join([*(paragraph.text for paragraph in paragraphs), farewell])
        lines = glyphs.wrap(farewell, self._columns - 1)
        text = "".join(glyphs.shown(line, Charset.ASCII) + "\r\n" for line in lines)
        leaving = self._device.leave()
        if isinstance(self._device, Printer):
            leaving = self.detected.encode(leaving)
        if self._device_is_for is None and self.detected.computer:  # nothing has been shown
            leaving = self.detected.computer.clear
        self._send(leaving + self.detected.encode(text.encode()))
        self._renderer.forget()  # which frees it without a garbage collection

    @property
    def _size(self) -> Size | None:
        return frame.size_for(self.window)

    @property
    def _columns(self) -> int:
        return max(NARROWEST, min(self.window[0] or COLUMNS + 1, COLUMNS + 1))

    def _sheet(self, view: View) -> Sheet:
        from yowzie.ui.plain import sheet  # which a caller with a fixed screen never needs

        return sheet.render(view, self._columns)

    def _painter(self, mono: bool, charset: Charset) -> "Painter | PetsciiPainter":
        if not self.detected.computer:
            return Painter(mono, charset)
        from yowzie.terminal.petscii_painter import PetsciiPainter  # which a door never needs

        return PetsciiPainter(mono, charset, self.window[0])

    def _choose_a_device(self) -> None:
        """Take up the painter or printer that suits the window and the player's choices now."""
        ansi = self.ansi
        charset = self.chosen.charset if self.chosen.graphics else Charset.ASCII
        wanted = ansi, charset, self._size
        if wanted != self._device_is_for:
            if ansi is not Ansi.OFF and self._size:
                self._device = self._painter(ansi is Ansi.MONO, charset)
                self._renderer = Renderer(
                    Look(ansi is Ansi.COLOR, self.chosen.graphics), self._size
                )
            elif self.detected.computer:
                self._send(self.detected.computer.clear)
                self._device = Printer(Charset.ASCII)
            else:
                was_fixed = not isinstance(self._device, Printer)
                self._send(codes.CLEAR.encode() if was_fixed else self._device.leave())
                self._device = Printer(charset)
        elif (self._window, self._interjections) != (self._line.window, self._line.interjections):
            self._device.forget()
        self._device_is_for = wanted

    def _prompt(self, data: bytes) -> None:
        """Send something that ends at a prompt."""
        if data:
            self._line.write(data)
            self._line.end_prompt()

    def _send(self, data: bytes) -> None:
        if data:
            self._line.write(data)
