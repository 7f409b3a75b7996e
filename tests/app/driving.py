"""Using the app through Textual's pilot, as a person at the keyboard would."""

import shlex
from contextlib import asynccontextmanager

from sna_tui.app import SnaApp
from sna_tui.case import Case
from sna_tui.cli.options import parsed
from sna_tui.cli.start import recipe_of
from sna_tui.screens.opening import Request


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def wait(self):
        for _ in range(2):
            await self.pilot.pause(0.01)
            await self.app.jobs.settled()

    async def press(self, keys):
        """Key names, parted by spaces. Returns the screen once all work has ended."""
        for key in keys.split():
            await self.pilot.press(key)
            await self.app.jobs.settled()
        await self.wait()
        return self.screen

    async def type(self, text, then="enter"):
        await self.pilot.press(*text)
        return await self.press(then)

    @property
    def lines(self):
        if not self.app.is_running:
            return []
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def view(self):
        return self.app.screen.view

    def ids(self, among):
        """Those of the IDs that are on the screen, from the top."""
        return sorted((each for each in among if each in self.screen), key=self.screen.index)


@asynccontextmanager
async def opened(line="", size=(80, 24), **settings):
    options = parsed(shlex.split(line))
    case = Case(options["case"]) if "case" in options else None
    app = SnaApp(Request(recipe_of(options, case), case), **settings)
    async with app.run_test(size=size) as pilot:
        user = User(pilot)
        await pilot.pause(0.05)
        await user.wait()
        yield user
