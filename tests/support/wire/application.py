"""The bot's application: its description, global commands and emojis."""

import re

from tests.support.wire import limits
from tests.support.wire.errors import ApiError, reject
from tests.support.wire.places import BOT_ID, BOT_USER

MAX_EMOJI_BYTES, MAX_EMOJIS = 256 * 1024, 2000


class Application:
    """`settings`, `commands` (by name) and `emojis` (by id) hold Discord's JSON, and outlive a restart."""

    def __init__(self, clock):
        self.commands, self.emojis = {}, {}
        self.settings = {
            "id": str(BOT_ID),
            "name": BOT_USER["username"],
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": {"id": "1", "username": "owner", "discriminator": "0", "avatar": None},
            "verify_key": "",
            "flags": 0,
        }
        self._clock = clock

    def info(self, call):
        return self.settings

    def edit(self, call):
        """A token may not change the name, Public Bot or the code grant, or link to a private app."""
        allowed = {"description", "icon", "tags", "integration_types_config", "interactions_endpoint_url"}
        reject([f"{key}: cannot be set" for key in call.body.keys() - allowed])
        if not self.settings["bot_public"] and "oauth2_install_params" in str(call.body):
            reject(["install_params: a private application cannot have an install link"])
        self.settings |= call.body | ({"icon": "0" * 32} if "icon" in call.body else {})
        return self.settings

    def list_commands(self, call):
        """Translations are left out unless they are asked for."""
        whole = call.query.get("with_localizations") == "true" or call.route == "commands.put"
        return [each if whole else _untranslated(each) for each in self.commands.values()]

    def put_commands(self, call):
        reject(limits.command_violations(call.body))
        self.commands = {command["name"]: self._stored(command) for command in call.body}
        return self.list_commands(call)

    def list_emojis(self, call):
        return {"items": list(self.emojis.values())}

    def add_emoji(self, call):
        name, image = call.body.get("name") or "", call.body.get("image") or ""
        if not re.fullmatch(r"\w{2,32}", name, re.ASCII):
            reject([f"name: {name!r} is not 2 to 32 letters, digits or underscores"])
        if not image.startswith("data:image/") or len(image.partition(",")[2]) * 3 // 4 > MAX_EMOJI_BYTES:
            reject([f"image: not an image of at most {MAX_EMOJI_BYTES} bytes"])
        if len(self.emojis) >= MAX_EMOJIS:
            raise ApiError(30008)
        if any(emoji["name"] == name for emoji in self.emojis.values()):
            # Not a violation: an honest retry after a lost response ends here too.
            raise ApiError(50035)
        emoji = {"id": str(self._clock.snowflake()), "name": name, "animated": False, "available": True}
        self.emojis[emoji["id"]] = emoji
        return emoji

    def _stored(self, command):
        known = self.commands.get(command["name"])
        permissions = command.get("default_member_permissions")
        return _without_defaults(command) | {
            "id": known["id"] if known else str(self._clock.snowflake()),
            "application_id": str(BOT_ID),
            "version": str(self._clock.snowflake()),
            "type": command.get("type", 1),
            "description": command.get("description", ""),
            "default_member_permissions": None if permissions is None else str(permissions),
        }


def _untranslated(node):
    return {
        key: [*map(_untranslated, value)] if key in ("options", "choices") else value
        for key, value in node.items()
        if not key.endswith("_localizations")
    }


def _without_defaults(node):
    """Discord does not echo empty lists or false flags, which a comparison of commands must allow for."""
    optional = ("required", "autocomplete", "options", "choices", "channel_types")
    kept = {key: value for key, value in node.items() if value or key not in optional}
    if "options" in kept:
        kept["options"] = [_without_defaults(option) for option in kept["options"]]
    return kept
