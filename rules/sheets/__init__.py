"""Sheets, effects and hit points, and the grammars that change them."""
