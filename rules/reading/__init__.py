"""The one reader of typed text: tokens, a lexicon for each language, the classifier and lists of names."""
