"""Running fights: `Fights` starts and finds them, and a `Session` plays one."""

LEFT_OPEN = "open fights"  # the setting that lists those on screen
