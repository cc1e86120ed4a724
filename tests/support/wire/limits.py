"""Discord's size limits, as pure checks over JSON bodies.

Lengths are counted in UTF-16 units. Discord does not say how it counts characters beyond the basic
plane, and this is the stricter reading.
"""

import re

MAX_FILE_BYTES = 10 * 2**20
MAX_REQUEST_BYTES = 25 * 2**20

ROW, BUTTON, STRING_SELECT = 1, 2, 3
SELECTS = (3, 5, 6, 7, 8)
LINK_STYLE = 5


def violations(payload: dict) -> list[str]:
    """Every limit that a message body breaks, each as "path: what is wrong"; empty if Discord takes it.

    An empty body passes, as an edit may be one. The sizes of files are not in the body, so not judged.
    """
    found = []
    _text(found, "content", payload.get("content"), 2000)
    _text(found, "nonce", str(payload.get("nonce", "")), 25)
    _embeds(found, payload.get("embeds") or ())
    _layout(found, payload)
    attachments = payload.get("attachments") or ()
    _count(found, "attachments", attachments, 10)
    for index, attachment in enumerate(attachments):
        _text(found, f"attachments.{index}.description", attachment.get("description"), 1024)
    mentions = payload.get("allowed_mentions") or {}
    for kind in ("users", "roles"):
        if mentions.get(kind):
            _count(found, f"allowed_mentions.{kind}", mentions[kind], 100)
            if kind in (mentions.get("parse") or ()):
                found.append(f"allowed_mentions.{kind}: listed by id and also in parse")
    return found


def choice_violations(choices: list[dict], path: str = "choices") -> list[str]:
    """Every limit that an autocomplete answer, or an option's fixed choices, breaks."""
    found = []
    _count(found, path, choices, 25)
    for index, choice in enumerate(choices):
        _text(found, f"{path}.{index}.name", choice.get("name"), 100, required=True)
        if isinstance(choice.get("value"), str):
            _text(found, f"{path}.{index}.value", choice["value"], 100)
    return found


def command_violations(commands: list[dict]) -> list[str]:
    """Every limit that a list of global commands breaks."""
    found = []
    slash = [command for command in commands if command.get("type", 1) == 1]
    _count(found, "commands", slash, 100)
    for command in slash:
        if (size := _command(found, command["name"], command)) > 8000:
            found.append(f"{command['name']}: {size} characters in all, over 8000")
    return found


def walk(components):
    """Each component of a layout, nested ones included, in reading order."""
    for component in components:
        yield component
        if "components" in component:
            yield from walk(component["components"])


def _text(found, path, text, limit, *, required=False):
    """Check one string and return its length."""
    if text is not None and not isinstance(text, str):
        found.append(f"{path}: not a string")
        return 0
    if required and not (text and text.strip()):
        found.append(f"{path}: must not be empty")
    if not text:
        return 0
    size = len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2
    if size > limit:
        found.append(f"{path}: {size} characters, over {limit}")
    return size


def _count(found, path, items, most, least=0):
    if not least <= len(items) <= most:
        found.append(f"{path}: {len(items)} items, outside {least} to {most}")


def _embeds(found, embeds):
    _count(found, "embeds", embeds, 10)
    total = 0
    for index, embed in enumerate(embeds):
        path = f"embeds.{index}"
        total += _text(found, f"{path}.title", embed.get("title"), 256)
        total += _text(found, f"{path}.description", embed.get("description"), 4096)
        total += _text(found, f"{path}.footer.text", (embed.get("footer") or {}).get("text"), 2048)
        total += _text(found, f"{path}.author.name", (embed.get("author") or {}).get("name"), 256)
        fields = embed.get("fields") or ()
        _count(found, f"{path}.fields", fields, 25)
        for number, field in enumerate(fields):
            total += _text(found, f"{path}.fields.{number}.name", field.get("name"), 256)
            total += _text(found, f"{path}.fields.{number}.value", field.get("value"), 1024)
    if total > 6000:
        found.append(f"embeds: {total} characters in all, over 6000")


def _layout(found, payload):
    top = payload.get("components") or ()
    _count(found, "components", top, 5)
    if any(row.get("type") != ROW for row in top):
        found.append("components: only action rows may stand at the top")
    seen = set()
    for index, component in enumerate(walk(top)):
        kind, custom_id = component.get("type"), component.get("custom_id")
        path = f"components[{custom_id or index}]"
        if kind == ROW:
            _row(found, path, component.get("components") or ())
        elif kind == BUTTON:
            _button(found, path, component)
        elif kind in SELECTS:
            _select(found, path, component)
        if custom_id is not None and custom_id in seen:
            found.append(f"{path}.custom_id: used twice")
        seen.add(custom_id)


def _row(found, path, children):
    _count(found, f"{path}.components", children, 5, least=1)
    kinds = [child.get("type") for child in children]
    if any(kind != BUTTON for kind in kinds) and (len(kinds) > 1 or kinds[0] not in SELECTS):
        found.append(f"{path}: a row holds buttons or exactly one select")


def _button(found, path, button):
    _text(found, f"{path}.label", button.get("label"), 80)
    if button.get("style") == LINK_STYLE:
        _text(found, f"{path}.url", button.get("url"), 512, required=True)
        if button.get("custom_id"):
            found.append(f"{path}.custom_id: not allowed on a link")
    else:
        _text(found, f"{path}.custom_id", button.get("custom_id"), 100, required=True)
    if not (button.get("label") or button.get("emoji")):
        found.append(f"{path}: needs a label or an emoji")
    _emoji(found, path, button.get("emoji"))


def _select(found, path, select):
    _text(found, f"{path}.custom_id", select.get("custom_id"), 100, required=True)
    _text(found, f"{path}.placeholder", select.get("placeholder"), 150)
    least, most = select.get("min_values", 1), select.get("max_values", 1)
    if not (0 <= least <= most and 1 <= most <= 25):
        found.append(f"{path}: min_values {least} and max_values {most} are out of order or range")
    if select["type"] != STRING_SELECT:
        return
    options = select.get("options") or ()
    _count(found, f"{path}.options", options, 25, least=1)
    if options and most > len(options):
        found.append(f"{path}.max_values: {most}, over the {len(options)} options")
    if len({option.get("value") for option in options}) < len(options):
        found.append(f"{path}.options: a value is used twice")
    if sum(bool(option.get("default")) for option in options) > most:
        found.append(f"{path}.options: more defaults than max_values")
    for index, option in enumerate(options):
        at = f"{path}.options.{index}"
        _text(found, f"{at}.label", option.get("label"), 100, required=True)
        _text(found, f"{at}.value", option.get("value"), 100, required=True)
        _text(found, f"{at}.description", option.get("description"), 100)
        _emoji(found, at, option.get("emoji"))


# Plain text, outline suits and playing-card glyphs; the joker, U+1F0CF, is a true emoji.
_NOT_EMOJI = re.compile(r"^[\x00-\x7f]*$|[A-Za-z ♡♢♤♧\U0001f0a0-\U0001f0ce\U0001f0d0-\U0001f0ff]")


def _emoji(found, path, emoji):
    if emoji and not emoji.get("id") and _NOT_EMOJI.search(emoji.get("name") or ""):
        found.append(f"{path}.emoji: invalid emoji {emoji.get('name')!r}")


def _longest(found, path, node, key):
    """Check a text and its translations. Only the longest counts towards a command's size."""
    texts = {"": node.get(key), **(node.get(f"{key}_localizations") or {})}
    return max(_text(found, f"{path}.{key}.{code}", text, 100, required=True) for code, text in texts.items())


def _command(found, path, node):
    """Check a command or an option, and return the characters it adds to its tree."""
    name = node["name"]
    if not re.fullmatch(r"[-\w]{1,32}", name) or name != name.lower():
        found.append(f"{path}: a name is 1 to 32 lower-case characters")
    size = len(name) + _longest(found, path, node, "description")
    choices, options = node.get("choices") or [], node.get("options") or []
    found.extend(choice_violations(choices, f"{path}.choices"))
    _count(found, f"{path}.options", options, 25)
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        found.append(f"{path}.options: required options come first")
    size += sum(
        _longest(found, f"{path}.choices", choice, "name") + len(str(choice["value"])) for choice in choices
    )
    return size + sum(_command(found, f"{path}.{option['name']}", option) for option in options)
