"""Write the README's picture: `python -m docs.screenshot`."""

import asyncio
import re
from pathlib import Path

from tests.app.driving import opened


async def main():
    line = "--demo --watchlist sample:watchlist --rank pagerank --communities leiden"
    async with opened(line, size=(132, 26)) as user:
        await user.press("E escape E W j")
        await user.pilot.pause(0.3)
        picture = user.app.export_screenshot(title="sna-tui --demo")
    # The picture must load nothing from outside.
    picture = re.sub(r"@font-face \{.*?\}\s*|<!--.*?-->", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code", "DejaVu Sans Mono, Menlo, Consolas")
    Path(__file__).with_suffix(".svg").write_text(picture, encoding="utf-8")


asyncio.run(main())
