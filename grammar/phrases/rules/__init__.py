"""From a sentence such as "sevens go left" to the rule that it means: see `sentences.lessons`."""
