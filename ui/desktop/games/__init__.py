"""Each game's side of the table screen, in a package of the game's name whose module `view` has a `View`."""
