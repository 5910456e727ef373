"""Defines the parts of every reply: text with structure, buttons, forms and refusals."""
