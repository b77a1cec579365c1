"""The three kinds of blow."""

CUT, THRUST, SMASH = "cut", "thrust", "smash"
MODES = {CUT: "Cut", THRUST: "Thrust", SMASH: "Smash"}
