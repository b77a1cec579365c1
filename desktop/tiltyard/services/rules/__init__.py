"""Running fights: `Fights` starts and finds them, and a `Session` plays one."""
