"""One turn, tap by tap, as the animation in the README."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.support.club import Club
from tests.support.staging import case
from tools.screenshots.camera import Camera

CAPTION_HEIGHT, FRAME_MS = 96, 2000
TAPS = (
    ("Draw", "You drew. A meld is ready."),
    ("Meld 10♠ J♠ Q♠", "Melded. Now pick a card."),
    ("8♥", "Picked. Discard it."),
)


def _animate(shots: list[tuple[Path, str]], target: Path) -> None:
    pictures = [(Image.open(path).convert("RGB"), caption) for path, caption in shots]
    width, height = (max(picture.size[axis] for picture, _ in pictures) for axis in (0, 1))
    frames = []
    for picture, caption in pictures:
        frame = Image.new("RGB", (width, height + CAPTION_HEIGHT), picture.getpixel((0, picture.height - 1)))
        frame.paste(picture, (0, CAPTION_HEIGHT))
        draw = ImageDraw.Draw(frame)
        draw.rectangle((0, 0, width, CAPTION_HEIGHT), "white")
        draw.text((width / 2, CAPTION_HEIGHT / 2), caption, "black", ImageFont.load_default(40), anchor="mm")
        frames.append(frame.quantize(dither=Image.Dither.NONE))
    frames[0].save(target, save_all=True, append_images=frames[1:], duration=FRAME_MS, loop=0)


async def turn(club: Club, camera: Camera) -> None:
    ann, bo, cy = players = club.members(3)
    await club.start(players, case("going-rummy"))
    await ann.taps_in_panel("Take 9♠", "K♠", "Discard K♠")
    await bo.taps_in_panel("Take K♠", "Meld K♦ K♥ K♠", "Q♣", "Discard Q♣")
    shots = [(await camera.shoot("turn-0", cy, cy.panel), "Your turn. Only you see this.")]
    for label, caption in TAPS:
        shots.append((await camera.shoot(f"turn-{len(shots)}", cy, await cy.taps_in_panel(label)), caption))
    await cy.taps_in_panel("Discard 8♥")
    shots.append((await camera.shoot("turn-table", cy, club.table_message), "Everyone sees the table."))
    _animate(shots, shots[0][0].with_name("turn.gif"))
